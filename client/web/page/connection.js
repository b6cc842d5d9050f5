// The WebSocket.

import { check } from "./ending.js";
import { report } from "./game.js";

const PATIENCE_MS = 10_000;

/** @type {WebSocket | undefined} */
let current;
let hasDialled = false;

export function dial() {
  hangUp();
  const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"), "arcade.v4");
  const [timer, isAgain] = [setTimeout(() => socket.close(), PATIENCE_MS), hasDialled];
  /** @param {import("./game.js").Deed} deed */
  const tell = (deed) => socket === current && report(deed);
  [current, hasDialled, socket.binaryType] = [socket, true, "arraybuffer"];
  // The server speaks first, and says which one it is.
  socket.onmessage = ({ data: identity }) => {
    if (typeof identity !== "string") return socket.close();
    clearTimeout(timer);
    socket.onmessage = ({ data }) => tell((arcade) => arcade.receive(new Uint8Array(data)));
    socket.onclose = () => tell((arcade) => arcade.disconnected());
    tell((arcade) => arcade.connected(identity));
    if (isAgain) check();
  };
  socket.onclose = async () => {
    if (socket !== current) return;
    const { status, body } = await check();
    tell((arcade) => arcade.dialFailed(status, body));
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
