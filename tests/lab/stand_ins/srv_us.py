"""srv.us, as `backend/main.go` in github.com/pcarrier/srv.us behaves: srv_us.py ADDRESS FOLDER_WITH_KEYS.

It takes any key and makes the name from it, answers a forward only once there is a session, ends a session that has
no forward after a second, and passes a guest's bytes on as they are, with nothing that says who they are.
"""

import asyncio
import base64
import contextlib
import hashlib
import ssl
import sys
from typing import Any

import asyncssh

tunnels: dict[str, "Service"] = {}


class Forward(asyncssh.SSHListener):
    def get_port(self) -> int:
        return 443

    def close(self) -> None:
        pass

    async def wait_closed(self) -> None:
        pass


class Service(asyncssh.SSHServer):
    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.name, self.forward = conn, "", ("", 0)
        self.session: asyncio.Future[Any] = asyncio.Future()
        conn.set_keepalive(interval=5, count_max=2)

    def connection_lost(self, exc: Exception | None) -> None:
        tunnels.pop(self.name, None)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        print("login", username, flush=True)
        self.key = key
        return True

    async def server_requested(self, listen_host: str, listen_port: int) -> Forward:
        self.forward = (listen_host, listen_port)
        digest = hashlib.sha256(self.key.public_data + b"\0%d" % listen_port).digest()
        self.name = base64.b32encode(digest[:16]).decode().lower()[:26] + ".srv.us"
        (await self.session).stdout.write(f"{listen_port}: https://{self.name}/\r\n")
        tunnels[self.name] = self
        return Forward()


async def greet(session: asyncssh.SSHServerProcess[str]) -> None:
    service = session.get_extra_info("connection").get_owner()
    session.stdout.write("Support: https://chat.example/srv-us\r\n")
    service.session.set_result(session)
    await asyncio.sleep(1)
    if not service.name:
        service.connection.close()


async def copy(source: Any, sink: Any) -> None:
    with contextlib.suppress(OSError, asyncssh.Error):
        while data := await source.read(1 << 16):
            sink.write(data)
    sink.close()


async def pass_on(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    if service := tunnels.get(writer.get_extra_info("ssl_object").asked_for):
        far = await service.connection.open_connection(*service.forward, "srv.us", 1)
        await asyncio.gather(copy(reader, far[1]), copy(far[0], writer))
    else:
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n")
        writer.close()


async def main(address: str, folder: str) -> None:
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(f"{folder}/site.pem", f"{folder}/site.key")
    tls.sni_callback = lambda connection, name, _: setattr(
        connection, "asked_for", name
    )
    keys = [f"{folder}/host_key"]
    await asyncssh.create_server(
        Service, address, 22, server_host_keys=keys, process_factory=greet
    )
    web = await asyncio.start_server(pass_on, address, 443, ssl=tls)
    print("listening", flush=True)
    await web.serve_forever()


asyncio.run(main(*sys.argv[1:]))
