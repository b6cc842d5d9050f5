// The WebSocket, and finding out why there is none.

import { act, stop } from "./game.js";

const PATIENCE_MS = 10_000;

/** The server names this file's folder after the page that it has. */
const build = import.meta.url.split("/").at(-2);
/** @type {WebSocket | undefined} */
let current;
let hasDialled = false;

export function dial() {
  hangUp();
  const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"), "arcade.v2");
  const [timer, isAgain] = [setTimeout(() => socket.close(), PATIENCE_MS), hasDialled];
  /** @param {import("./game.js").Deed} deed */
  const report = (deed) => socket === current && act(deed);
  [current, hasDialled, socket.binaryType] = [socket, true, "arraybuffer"];
  // The server speaks first, and says which one it is.
  socket.onmessage = ({ data: identity }) => {
    if (typeof identity !== "string") return socket.close();
    clearTimeout(timer);
    socket.onmessage = ({ data }) => report((arcade) => arcade.receive(new Uint8Array(data)));
    socket.onclose = () => report((arcade) => arcade.disconnected());
    report((arcade) => arcade.connected(identity));
    if (isAgain) check();
  };
  socket.onclose = async () => {
    if (socket !== current) return;
    const { status, body } = await check();
    report((arcade) => arcade.dialFailed(status, body));
  };
}

/** @param {Uint8Array<ArrayBuffer>} message */
export function send(message) {
  if (current?.readyState === WebSocket.OPEN) current.send(message);
}

export function hangUp() {
  current?.close();
  current = undefined;
}

/** A refused WebSocket gives no reason, so the server is asked. If it has none, it says which page it has. */
async function check() {
  try {
    const headers = { "arcade-origin": location.origin };
    const answer = await fetch("_page/check", { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    const body = await answer.text();
    if (answer.ok && /^[0-9a-f]+$/.test(body) && body !== build) stop("older");
    // A proxy's own error may look like the server's.
    return { status: answer.status, body: answer.headers.has("arcade-notice") ? body : "" };
  } catch {
    return { status: 0, body: "" };
  }
}
