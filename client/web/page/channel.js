// A WebRTC data channel straight to the server, for the datagrams that a terminal sends by UDP.

/**
 * @typedef {{ ufrag: string, password: string, fingerprint: string }} Credentials
 * @typedef {{ invitation?: { stun: string | null }, answer?: Credentials, candidate?: { host: string, port: number } }} Signal
 */

/** What has not left by then is of no use, and must not hold up what follows it. */
const LIFETIME_MS = 50;

/**
 * One WebSocket's channel. The server says when to try for one, and again after a failure, so there is no timer here.
 * @param {(signal: object) => void} signal Tells the server something by the WebSocket.
 * @param {(deed: import("./game.js").Deed) => void} report
 */
export function channel(signal, report) {
  /** @type {RTCPeerConnection | undefined} */
  let peer;
  /** @type {RTCDataChannel | undefined} */
  let data;

  /** @param {Signal} signal */
  async function take({ invitation, answer, candidate }) {
    try {
      if (invitation) await offer(invitation.stun);
      if (answer) await peer?.setRemoteDescription({ type: "answer", sdp: describe(answer, own(peer, "mid:")) });
      if (candidate) {
        const text = `candidate:1 1 udp 1 ${candidate.host} ${candidate.port} typ host`;
        await peer?.addIceCandidate({ candidate: text, sdpMLineIndex: 0 });
      }
    } catch (error) {
      // A browser may have no WebRTC, or refuse an address. Play goes on by the WebSocket.
      console.debug(error);
    }
  }

  /** @param {string | null} stun */
  async function offer(stun) {
    close();
    const fresh = (peer = new RTCPeerConnection({ iceServers: stun ? [{ urls: `stun:${stun}` }] : [] }));
    data = fresh.createDataChannel("", { negotiated: true, id: 0, ordered: false, maxPacketLifeTime: LIFETIME_MS });
    data.binaryType = "arraybuffer";
    data.onopen = () => report((arcade) => arcade.allowDatagrams());
    data.onmessage = (event) => report((arcade) => arcade.receiveDatagram(new Uint8Array(event.data)));
    fresh.onicecandidate = ({ candidate }) => candidate?.candidate && signal({ candidate: candidate.candidate });
    // Inputs are numbered from now on, so that one still on the WebSocket cannot undo a later one.
    report((arcade) => arcade.allowDatagrams());
    await fresh.setLocalDescription();
    const [ufrag, password] = [own(fresh, "ice-ufrag:"), own(fresh, "ice-pwd:")];
    signal({ offer: { ufrag, password, fingerprint: own(fresh, "fingerprint:sha-256 ") } });
  }

  /** @param {Uint8Array<ArrayBuffer>} datagram */
  function send(datagram) {
    try {
      if (data?.readyState === "open") data.send(datagram);
    } catch {
      // Its buffer is full, and this one is as good as lost.
    }
  }

  function close() {
    peer?.close();
    peer = data = undefined;
  }

  return { take, send, close };
}

/** An attribute of the browser's own description. @type {(peer: RTCPeerConnection, name: string) => string} */
function own(peer, name) {
  return peer.localDescription?.sdp.match(`\na=${name}(\\S+)`)?.[1] ?? "";
}

/** The server's description. @type {(server: Credentials, mid: string) => string} */
function describe({ ufrag, password, fingerprint }, mid) {
  const session = ["v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", `a=group:BUNDLE ${mid}`];
  const media = ["m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", `a=mid:${mid}`];
  const ice = [`a=ice-ufrag:${ufrag}`, `a=ice-pwd:${password}`, "a=ice-options:trickle"];
  const rest = [`a=fingerprint:sha-256 ${fingerprint}`, "a=setup:active", "a=sctp-port:5000", ""];
  return [...session, ...media, ...ice, ...rest].join("\r\n");
}
