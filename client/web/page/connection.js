// The WebSocket, and the data channel that it leads to.

import { channel } from "./channel.js";
import { check } from "./ending.js";

const PATIENCE_MS = 10_000;

/**
 * One player's connection, again and again.
 * @param {(deed: import("./game.js").Deed) => void} report
 */
export function line(report) {
  /** @type {WebSocket | undefined} */
  let current;
  /** @type {ReturnType<typeof channel> | undefined} */
  let direct;
  let hasDialled = false;

  function dial() {
    hangUp();
    const socket = new WebSocket(new URL("ws?datagrams", location.href).href.replace("http", "ws"), "arcade.v5");
    const [timer, isAgain] = [setTimeout(() => socket.close(), PATIENCE_MS), hasDialled];
    /** @param {import("./game.js").Deed} deed */
    const tell = (deed) => socket === current && report(deed);
    [current, hasDialled, socket.binaryType] = [socket, true, "arraybuffer"];
    const own = (direct = channel((signal) => socket === current && send(JSON.stringify(signal)), tell));
    // The server speaks first, and says which one it is.
    socket.onmessage = ({ data: identity }) => {
      if (typeof identity !== "string") return socket.close();
      clearTimeout(timer);
      socket.onmessage = ({ data }) =>
        typeof data === "string" ? own.take(JSON.parse(data)) : tell((arcade) => arcade.receive(new Uint8Array(data)));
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

  /** @param {Uint8Array<ArrayBuffer> | string} message */
  function send(message) {
    if (current?.readyState === WebSocket.OPEN) current.send(message);
  }

  /** @param {Uint8Array<ArrayBuffer>} datagram */
  function sendDatagram(datagram) {
    direct?.send(datagram);
  }

  function hangUp() {
    current?.close();
    direct?.close();
    current = direct = undefined;
  }

  return { dial, send, sendDatagram, hangUp };
}
