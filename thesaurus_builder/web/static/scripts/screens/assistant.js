// Connecting a language model of the user's own, and everything that it has suggested.

import { act, attempt, redrawSaved, tell } from "../actions.js";
import { latest, post, session } from "../api.js";
import { askAssistant, suggestionRow, TASKS } from "../assistant.js";
import { ask, textInput } from "../dialogs.js";
import { button, counted, field, h, number, refill, section, select } from "../dom.js";
import { heading, hinted, screenLink } from "../parts.js";

const PAGE = 100;

function connect({ address, model, key_variable }) {
  const where = textInput("address", {
    value: address ?? "http://localhost:11434",
    required: true,
  });
  const content = [
    hinted("Address", where, "Ollama has port 11434, llama.cpp 8080 and LM Studio 1234."),
    hinted("Model", textInput("model", { value: model }), "Leave it empty if there is only one."),
  ];
  const about = `If the server needs a key, put it in the environment variable ${key_variable}.`;

  async function send(values) {
    const { warning } = await post("assistant/connect", values);
    if (warning) {
      const agree = {
        label: "I agree: send them there",
        kind: "primary",
        run: () => send({ ...values, agreed: true }),
      };
      throw Object.assign(new Error(warning), { offers: [agree] });
    }
    tell("done", "The assistant is connected");
    await redrawSaved();
  }

  ask({ title: "Connect an assistant", about, content, action: "Connect" }, (values) =>
    send(values),
  );
}

function connectionView(connection) {
  const { address, model, is_local } = connection;
  if (!address)
    return [
      h("p", "None is connected, and nothing is sent anywhere."),
      h(
        "div.buttons",
        button("Connect…", () => connect(connection), { kind: "primary" }),
      ),
    ];
  const where = is_local
    ? "on this computer."
    : h("span.caution", "on another computer: passages of your documents are sent there.");
  return [
    h("p", h("strong", model || "The model"), " at ", h("code", address), ", ", where),
    h(
      "div.buttons",
      session.status.stage === "drafted" &&
        button("Ask about the whole draft…", () => askAssistant(), { kind: "primary" }),
      button("Change…", () => connect(connection)),
      button("Disconnect", () => act(() => post("assistant/connect", {}))),
    ),
    h("p.quiet", "It is also asked after each build. For one term or branch, ask on its card."),
  ];
}

function open() {
  const [getConnection, getSuggestions] = [latest(), latest()];
  const [connection, list, below] = [h("div.stack"), h("ul.assisted"), h("div.buttons")];
  const translations = h("div");
  const kind = select({ onchange: () => attempt(refresh) }, { "": "All", ...TASKS });
  const suggested = section(
    "Suggestions",
    h("div.form", field("Kind", kind)),
    translations,
    list,
    below,
  );
  let limit = PAGE;

  async function refresh() {
    const found = await getConnection("assistant");
    if (found) refill(connection, connectionView(found));
    const { stage, assisted, has_assistant } = session.status;
    suggested.hidden = stage !== "drafted" || !(assisted || has_assistant);
    if (suggested.hidden) return;
    const answer = await getSuggestions("assistant/suggestions", { task: kind.value, limit });
    if (!answer) return;
    const rest = answer.count - answer.rows.length;
    const link = screenLink("translations", "Translations");
    const waiting = ["Under ", link, ` it has ${counted(answer.translations, "suggestion")}.`];
    refill(translations, answer.translations > 0 && h("p", waiting));
    refill(list, answer.rows.map(suggestionRow));
    refill(
      below,
      !answer.count && !answer.translations && h("p.quiet", "None is waiting."),
      rest > 0 &&
        button(`Show more of ${number(rest)}`, () => attempt(() => refresh((limit += PAGE)))),
    );
  }

  const about =
    "A language model of your own can suggest notes, and labels and concepts that the documents lack. " +
    "It can be wrong, and it decides nothing.";
  const element = h(
    "div.page",
    heading("Assistant", about),
    section("Model", connection),
    suggested,
  );
  return { element, refresh, decides: true, onStatus: () => attempt(refresh) };
}

export default {
  name: "assistant",
  title: "Assistant",
  key: "Z",
  group: "Prepare",
  badge: (status) => status.assisted,
  open,
};
