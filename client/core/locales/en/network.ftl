## Why a server could not be reached. $address is HOST:PORT.

# $detail is the host's name.
dial-unknown-name = Cannot reach { $address }: the name { $detail } was not found. Check its spelling, and that you are online.
# $detail is the system's own reason.
dial-unreachable = Cannot reach { $address }: { $detail }. Check that you are online.
dial-local-network = Cannot reach { $address }. Unless that machine is off, macOS is blocking it: turn your terminal on in System Settings, Privacy & Security, Local Network.
dial-timed-out = The connection to { $address } timed out. Check the address, and that the host's firewall and router let that port through.
dial-refused = { $address } refused the connection. Check the port, and that the host is running `arcade host` or `arcade serve`.
dial-only-this-machine = That address means this machine; to join a friend, use the invite on their screen.
dial-only-that-network = That address works only on the same network as the host; from elsewhere, ask the host to press I for an invite that works anywhere.
dial-silent = { $address } took the connection but never answered. It is stuck, or it is not an arcade server; check the port.
dial-dropped = { $address } closed the connection without a word. It is busy, or it is not an arcade server; check the port and try again.
dial-no-tls = { $address } is not an arcade server: it does not speak TLS. Check the port. For a proxy with no encryption, use ws://{ $address }
dial-not-arcade = { $address } answered, but it is not an arcade server. Check the address and the port.
# $detail is an HTTP status.
dial-web-server = { $address } is a web server or a proxy, and no arcade server answers there (HTTP { $detail }). Check the port and the path. If this is a host's link, they may have stopped, or have a new one.
dial-nothing-behind = The proxy or tunnel at { $address } has no arcade server behind it (HTTP { $detail }). The host may have stopped, or have a new link: ask them.
dial-blocked = A proxy or filter would not pass the call to { $address } (HTTP { $detail }). Open the link in a browser to see what it wants.
dial-busy = The proxy or tunnel at { $address } has too many calls (HTTP 429). Try again in a while.

## Certificates

dial-not-invited = The certificate of { $address } is not the one in the invite, so this may be another server. Ask the host for a new invite.
# $detail is a file's path.
dial-changed = The certificate of { $address } has changed since your last visit. The host may have reinstalled, or someone may be posing as them. Join with a new invite from the host, or delete { $detail } to trust it anyway.
dial-newer-pin = A newer arcade remembered the certificate of { $address }, in a form that this one cannot read. Update arcade, or join with an invite from the host. The file is { $detail }.
dial-damaged-pin = The file that remembers the certificate of { $address } is damaged, so the server cannot be checked. Join with an invite from the host, or delete { $detail } to trust it anew.
profile-unreadable = Servers may take you for a new player: { $file } is damaged, or from a newer arcade. Restore it or update to get your record back, or delete it.
dial-untrusted = The certificate of { $address } is not trusted ({ $detail }). If the server made its own, leave out wss:// or use the host's invite.

## This machine

dial-cannot-host = Cannot host: { $cause }
terminal-needed = This command draws a screen, so its input and output must be a terminal. For scripts there are `arcade rooms`, `arcade scores` and `arcade life`.
suspended-host = Your guests wait until you type fg, or bg to keep serving.
terminal-failed = Cannot use this terminal: { $cause }

## The SSH door

ssh-password = This arcade's password:
ssh-only-the-game = This server runs the game and nothing else. Give no command, or a room's code, like K7QM2X.
ssh-way-back = You have no SSH key. To come back as yourself, end your ssh -t command with { $code }
ssh-bad-way-back = { $code } is not a code that this server gave. Copy it again, or leave it out to come in as someone new.
ssh-terminal-needed = The game needs a terminal. Use ssh -t.

## Through a relay. $address is the relay's.

connecting-by-relay = Looking for the host through the relay at { $address }...
dial-relay-unreachable = The relay cannot be reached at { $address }. Check that you are online, ask the host for a new invite, or update arcade.
dial-relay-failed = Cannot reach { $address }. { $detail }
dial-relay-full = The relay at { $address } is full. Try again in a while.
dial-not-relay = What answers at { $address } is not an arcade relay. Ask the host for the invite again.
dial-host-offline = The host is offline: the relay at { $address } answers, but they are not there. Ask them to start arcade, and try the same invite again.
dial-wrong-key = Wrong key: the one in the invite is no host's at { $address }. Ask the host for a new invite.

## The LAN

nearby = { $count ->
    [0] Looking for games on this network...
   *[other] On this network:
}
dial-wrong-clock = This machine's clock is before 1970. Set it, and try again.
other-server = This is another server than last time at this address. You are new here.
ending-other-server = Another server has taken this address, and was sent nothing. Ask your host for their invite.
