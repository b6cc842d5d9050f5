// The WebSocket.

import { check } from "./ending.js";

const PATIENCE_MS = 10_000;

/**
 * One player's connection, again and again.
 * @param {(deed: import("./game.js").Deed) => void} report
 */
export function line(report) {
  /** @type {WebSocket | undefined} */
  let current;
  let hasDialled = false;

  function dial() {
    hangUp();
    const socket = new WebSocket(new URL("ws", location.href).href.replace("http", "ws"), "arcade.v5");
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
  function send(message) {
    if (current?.readyState === WebSocket.OPEN) current.send(message);
  }

  function hangUp() {
    current?.close();
    current = undefined;
  }

  return { dial, send, hangUp };
}
