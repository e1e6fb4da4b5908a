import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** For each file and analyzer, prints the pairs that Lucene reads, or why it refuses. */
public class ReadSynonyms {
    public static void main(String[] files) throws Exception {
        for (String file : files) {
            for (Analyzer analyzer : new Analyzer[] {
                new KeywordAnalyzer(), new StandardAnalyzer(), new EnglishAnalyzer()
            }) {
                var pairs = new ArrayList<String>();
                var parser = new SolrSynonymParser(true, true, analyzer) {
                    @Override
                    public void add(CharsRef from, CharsRef to, boolean keep) {
                        pairs.add(from + " -> " + to);
                        super.add(from, to, keep);
                    }
                };
                try {
                    parser.parse(Files.newBufferedReader(Path.of(file)));
                    parser.build();
                    System.out.println(String.join("\t", pairs));
                } catch (java.text.ParseException refusal) {
                    System.out.println("refused");
                }
            }
        }
    }
}
