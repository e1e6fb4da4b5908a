"""Review sheets, for experts who will install nothing."""
