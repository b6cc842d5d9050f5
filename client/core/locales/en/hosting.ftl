## Invites

invite-connecting = Connecting. The invite follows in a moment.
invite-anywhere =
    { $means ->
        [link] Friends anywhere can open this link, or give it to arcade join:
       *[command] Friends anywhere can join, if they have arcade:
    }
invite-network =
    { $means ->
        [link] Friends on this network can open this link, or give it to arcade join:
       *[command] Friends on this network can join:
    }
invite-if-open = Friends anywhere can join, if this port is open to them:
invite-machine = This works only on this machine:
invite-offline = This machine is on no network. Until it is, this works only here:
invite-vpn = This works only on your VPN. For others, press I or use --public-url:
invite-container = Friends cannot reach a container's own address. Press I or use --public-url:
invite-will-copy = The link will be copied as soon as it works.
invite-host-key = Its host key is { $fingerprint }
link-changed = The link has changed. Send your friends the new one.
audience-anywhere = From anywhere
audience-if-open = From anywhere, if the port is open
audience-network = On this network
audience-machine = On this machine
means-link = in a browser or by arcade join
means-command = with arcade installed
means-ssh = by ssh, with their own name for NAME
invite-copied = Copied. { $audience }. If nothing pastes, select the line instead.
invite-wrong-key = That invite has a wrong key: a letter was changed or lost. Copy it again.
invite-is-relay = That names a relay, and is for the host. Ask them for their invite.
code-too-large = This QR code needs a window of { $width }x{ $height }.
hint-code = QR
hint-copy = copy
hint-internet = invite friends anywhere
hint-other-ways = other ways
hint-always = yes, always
hint-direct = play directly
hint-hosting = who can join

## A host's relay

relay-unreachable = The relay cannot be reached.
relay-unknown-name = The relay's name was not found: check that you are online.
relay-tls = The connection to the relay could not be secured ({ $detail }). Check the clock, and whether this network inspects traffic.
relay-proxy = The proxy in HTTPS_PROXY does not lead to the relay ({ $detail }).
relay-refused = The relay refuses this arcade ({ $detail }). Wait, or update arcade.
relay-throttled = The relay has had too many calls from this address.
relay-slowing = The relay has slowed you down. Friends with no direct path may lag.
relay-aside = The link works, but terminals may find no direct path. U says why.
relays-gone = No public relay can be reached. Check that you are online, or update arcade.
relay-not-relay = What answers at the relay's address is not an arcade relay.
relay-wrong-certificate = The relay has another certificate: get its name again.
relay-wrong-secret = The relay does not take this secret: get its name again.
relay-key-in-use = Another server has this one's key. Delete host-key-1.json on one of them.
relay-full = The relay is full.
trying-again = { $cause } Trying again.

## A host's tunnel

tunnel-contacting = Getting a link, 1 of 4: contacting { $service }
tunnel-logging-in = Getting a link, 2 of 4: logging in to { $service }
tunnel-naming = Getting a link, 3 of 4: waiting for its name at { $service }
tunnel-checking = Getting a link, 4 of 4: opening it through { $service }
tunnel-missing = { $service }: cloudflared is not installed.
tunnel-unknown-name = { $service } was not found. Check that you are online.
tunnel-down = { $service } cannot be reached: { $detail }
tunnel-slow = { $service } is too slow to answer. Trying again.
tunnel-rate-limited = { $service } has given you too many links. Trying again in five minutes.
tunnel-key-changed = The host key of { $service } has changed, so it may be a poser. If you expected that, delete its line in { $detail }
tunnel-login-refused = { $service } takes none of your keys. Add this one to its authorized_keys: { $detail }
tunnel-forward-refused = { $service } will not forward a port, or the port is taken.
tunnel-no-link = { $service } printed no link. Give one with --public-url.
tunnel-dead-link = The link from { $service } does not lead here: { $detail }
tunnel-lost = The connection to { $service } was lost. Trying again.
tunnel-local = { $service } cannot be used: { $detail }

## The question

anywhere-title = Friends anywhere
anywhere-by-srv-us = Your link would come from srv.us, a free service that one person runs.
anywhere-by-both = Your link would come from Cloudflare, or if that fails from srv.us, a free service that one person runs.
anywhere-tunnel-sees = It sees your IP address and your friends'. It can read and change all that browsers send and get: the link, the game, names, chat and any password.
anywhere-relays-see = The free relays of n0, the makers of iroh, would find terminals a direct path. They see IP addresses, keys and how much is sent, and cannot read it.
anywhere-stun = Browsers would find a direct path through { $server }, which sees only IP addresses.
anywhere-guests-see = Anyone with the link can learn your IP address.
anywhere-about-own = Your link would come from { $names }, which you have set up. It sees your IP address and your friends', and can read what browsers send and get.
anywhere-nobody-else = Nobody else is contacted.
anywhere-once = Yes, this time
anywhere-always = Yes, whenever I host
anywhere-own = Yes
anywhere-name-own = Use a relay or an SSH server of my own
anywhere-change-own = Name another, or forget it
anywhere-public = Show me the public services
anywhere-not-now = Not now
anywhere-never = No, and stop offering it
ask-own = Paste the name that `arcade relay` printed, or ssh://USER@HOST. It is used whenever you host. Nothing at all forgets both:
bad-own = That starts with neither relay:// nor ssh://USER@HOST
ask-direct = Your host uses the free relays of n0, the makers of iroh, which can find a direct and quicker path to them. n0 would see your IP address and how much you send, and cannot read it. Your host would learn your IP address. Use them?

## The hosting menu

hosting-title = Who can join
hosting-title-about = Friends anywhere, this network, ssh and a password
hosting-anywhere = From anywhere
hosting-anywhere-about = A link for friends in other houses. Turning it off drops those who came by it
hosting-announce = Show on this network
hosting-announce-about = Others here see your name under "Join a game", and no room or secret
hosting-ssh = SSH door
hosting-ssh-about = Friends with nothing installed play through ssh
hosting-password = Password
hosting-password-about = Asked of everyone who comes from now on
hosting-guests = Guests
hosting-guests-about = Those who have been in, and need no invite any more
hosting-connecting = connecting
hosting-retrying = failed, trying again
bad-relay = That is not a relay's whole name. It is one word, and starts with relay://
ask-new-password = A password for this server, or nothing for none:
password-too-long = A password has at most { $limit } bytes.

## The door

knock = { $name } ({ $address }) is knocking
knock-by-relay = { $name } is knocking, through the relay
knocking = { $count } at the door
knock-let-in = { $name } is in.
knock-sent-away = { $name } stays out.
hint-let-in = let in
guests-forget = Forget { $name }
guests-forget-about = They are sent away, and need an invite or a knock again
guests-forgotten = { $name } is forgotten. If they have your invite, choose "New code" in the room's menu too.
claim = { $name } says that they are { $record }. Are they?
claim-granted = { $name } has their record back.
claim-refused = { $name }'s record stays as it is.
