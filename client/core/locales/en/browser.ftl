## What the server says for the page: who invites, and why it refuses

invitation-game = { $name } invites you to play { $game }
invitation-cup = { $name } invites you to a cup
invitation-lobby = { $name } invites you to play
refusal-full = The arcade is full
refusal-banned = You cannot come in
refusal-other = That did not work
refusal-again = Try again
refusal-waiting = This page keeps trying by itself.

## Only in a browser

ask-name = Your name:
page-bad-code = This link does not end in a room's code, which is six letters and digits. It may have been cut short.
page-left = You have left the arcade.
page-older = This page is older than the server, which has been updated.
page-crashed = The game has crashed. Your seat is held for half a minute.
page-again = Go back in
page-lobby = See all rooms
page-full-screen = full screen
page-called = Your turn!
page-no-files = a web page cannot open your files
page-no-storage = this browser does not let the page keep anything
page-replay-too-long = it is over { $size } MB

## In place of the terminal's messages with the same ids

hint-keep = save replay
replay-kept = The replay is in your downloads. `arcade replay FILE` plays it.
gif-saved = { $file } is in your downloads.
ask-quit-work = Quit? Your board is downloaded first.
work-saved = Your board is in your downloads, as { $file }
life-saved = { $file } is in your downloads.
hint-copy = copy link
invite-copied = Link copied.
cup-recap-copied = Recap copied.
notice-tls-required = This server takes only encrypted connections. Put https:// in place of http:// in the link.
dial-dropped = The server at { $address } does not answer. Check that you are online, and that the host is still running it.
dial-silent = The page loads from { $address }, but the game cannot connect. A proxy or firewall on the way may not pass WebSockets.
setting-name-about = What others see
setting-ascii-about = Letters in place of blocks
setting-sound-about = Effects
scores-elsewhere = Yours
