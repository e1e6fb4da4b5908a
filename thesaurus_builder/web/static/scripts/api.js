// Talking to the server. Every request says who is reviewing.
// Addresses are relative, since the page's own holds the secret that the server asks for.

export const session = { reviewer: sessionStorage.getItem("reviewer") ?? "", status: null };

async function send(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(
      "The server does not answer. What it confirmed is saved. " +
        "Start it again with: thesaurus-builder review",
    );
  });
  if (response.ok) return response;
  if (response.status === 403) throw new Error(await response.text());
  const { error, in_the_way: inTheWay } = await response.json().catch(() => ({}));
  const message = error ?? `The server failed (${response.status}). Its terminal says why.`;
  throw Object.assign(new Error(message), { inTheWay });
}

export function request(path, values = {}) {
  return send(`api/${path}?${new URLSearchParams({ ...values, reviewer: session.reviewer })}`);
}

export const get = async (path, values) => (await request(path, values)).json();

export async function post(path, values) {
  const body = JSON.stringify({ ...values, reviewer: session.reviewer });
  const headers = { "content-type": "application/json" };
  return (await send(`api/${path}`, { method: "POST", headers, body })).json();
}

export const nameOf = (file) => file.droppedAs || file.webkitRelativePath || file.name;

export async function upload(path, file, values) {
  const [name, most] = [nameOf(file), session.status.most_bytes];
  if (file.size > most) throw new Error(`${name} is over ${most / 2 ** 20} MB. Split it up.`);
  const query = new URLSearchParams({ ...values, name, reviewer: session.reviewer });
  return (await send(`api/${path}?${query}`, { method: "POST", body: file })).json();
}

/** A `get` whose answer is null if a later one has been asked for meanwhile. */
export function latest(ask = get) {
  let turn = 0;
  return async (...values) => {
    const mine = ++turn;
    const answer = await ask(...values);
    return mine === turn ? answer : null;
  };
}
