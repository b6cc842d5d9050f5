## Invites

invite-anywhere = Friends anywhere can join:
invite-connecting = Connecting to the relay. The invite follows in a moment.
invite-copied = Invite copied. If nothing pastes, this terminal forbids it: select the line.
invite-wrong-key = That invite has a wrong key: a letter was changed or lost. Copy it again.
invite-is-relay = That names a relay, and is for the host. Ask them for their invite.
# After a link, on its line.
link-internet = in a browser, from anywhere
link-network = in a browser on this network
link-machine = in a browser on this machine
link-copied = Link copied. If nothing pastes, this terminal forbids it: select the line.
code-too-large = This QR code needs a window of { $width }x{ $height }.
hint-code = QR
hint-link = copy link
hint-copy = copy invite
hint-internet = invite friends anywhere
hint-hosting = who can join

## A host's relay

relay-unreachable = The relay cannot be reached. Trying again.
relay-not-relay = What answers at the relay's address is not an arcade relay. Trying again.
relay-wrong-certificate = The relay has another certificate: get its name again. Trying again.
relay-wrong-secret = The relay does not take this secret: get its name again. Trying again.
relay-key-in-use = Another server has this one's key. Delete host-key-1.json on one of them.
relay-full = The relay is full. Trying again.

## The public relays

public-title = Friends anywhere
public-about = This uses the free public relays of n0, the company that makes iroh. A relay introduces you to each friend, and carries the game if there is no direct path. It sees your IP address and theirs, your keys, and when and how much you send. It cannot read the game, names or chat. Anyone with the invite can learn your IP address.
public-once = Yes, this time
public-always = Yes, whenever I host
public-not-now = Not now
public-never = No, and stop offering it
value-ask = ask
value-always = always
value-never = never

## The hosting menu

hosting-title = Who can join
hosting-title-about = Friends anywhere, this network, ssh and a password
hosting-public = Public relays
hosting-public-about = Friends anywhere, through n0. Turning it off drops those who came that way
hosting-consent = Public relays next time
hosting-consent-about = Whether they are offered, used or left alone whenever you host
hosting-own = Your own relay
hosting-own-about = Friends anywhere, by ssh too. Turning it off drops those who came that way
hosting-own-name = Which relay
hosting-own-name-about = It is remembered, and used whenever you host
hosting-announce = Show on this network
hosting-announce-about = Others here see your name under "Join a game", and no room or secret
hosting-ssh = SSH door
hosting-ssh-about = Friends with nothing installed play through ssh
hosting-password = Password
hosting-password-about = Asked of everyone who comes from now on
hosting-guests = Guests
hosting-guests-about = Those who have been in, and need no invite any more
hosting-copy = Copy the invite
hosting-copy-about = Puts the line that friends paste on your clipboard
hosting-connecting = connecting
hosting-retrying = failed, trying again
ask-relay = Paste the name that `arcade relay` printed, or nothing to forget it:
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
