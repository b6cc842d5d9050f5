// Notes when the page's messages come and go, and by which way. Times are in milliseconds since 1970.

const now = () => performance.timeOrigin + performance.now();
const SNAPSHOT = 8;
const TICK_MS = 1000 / 60;
const tap = (window.tap = { dialled: [], opened: [], signals: [], snapshots: [], datagrams: [], words: [] });

window.WebSocket = class extends WebSocket {
  constructor(...how) {
    super(...how);
    this.addEventListener("open", () => tap.dialled.push(now()));
    this.addEventListener("message", ({ data }) => {
      if (typeof data === "string") tap.signals.push(data);
      else if (new Uint8Array(data)[0] === SNAPSHOT) tap.snapshots.push(now());
    });
  }
};

if (window.RTCPeerConnection) {
  const { createDataChannel } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.createDataChannel = function (...how) {
    const channel = createDataChannel.apply(this, how);
    channel.addEventListener("open", () => tap.opened.push(now()));
    channel.addEventListener("message", ({ data }) => {
      if (data.byteLength === 0) return;
      // Past the previous snapshot's tick, the kind and the round, bincode has this one's in one byte or three.
      const bytes = new DataView(data);
      const tick = bytes.getUint8(6) < 251 ? bytes.getUint8(6) : bytes.getUint16(7, true);
      tap.snapshots.push(now());
      tap.datagrams.push({ at: now(), round: bytes.getUint8(5), age: now() - tick * TICK_MS });
    });
    return channel;
  };
}

// Whatever would tell a player that something is wrong, each time that it appears.
let wasShown = false;
setInterval(() => {
  const shown = document.body?.textContent.match(/Paused|Waiting for the server|Reconnecting|to reconnect/);
  if (shown && !wasShown) tap.words.push(shown[0]);
  wasShown = Boolean(shown);
}, 50);
