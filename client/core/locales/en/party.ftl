## Shared by the party games. Those in capitals are drawn in large letters, and must be short.

party-you = you
party-round = ROUND { $round }
party-last-round = LAST ROUND
party-decider = DECIDER
party-no-winner = DRAW
party-yours = YOURS!
party-theirs = { $letter } WINS
party-round-won = The round goes to { $name }
party-got = { $by } got { $name }
party-got-you = { $by } got you
party-you-got = You got { $name }
party-out = { $name } is out: { $cause }
party-you-are-out = You are out: { $cause }
party-closing = the walls closed in
party-status = round { $round }
party-status-last = last round
