raid = Raid
raid-about = Together, against enemies that shoot back
raid-rules =
    Clear each wave, and dodge what is signalled. Each kind of foe has its own weakness.
    Lives are shared: reach a friend's beacon to revive them for free.
    Quick kills raise the team's multiplier.
raid-wave = WAVE { $wave }
raid-boss = BOSS
raid-won = VICTORY!
raid-status = wave { $wave }/{ $waves }
raid-lives = lives { $lives }
raid-clam = Clams return shots: hit them when they open
raid-lancer = Lancers heal: keep hitting the same one
raid-wisp = Wisps can be hit only as they dive
raid-pod = Pods burst into two drones
raid-spread = spread
raid-pierce = piercing
raid-shield = shield
raid-bomb = bomb
raid-by-foe = A foe rammed you
raid-by-bullet = A bullet got you
raid-by-beam = A beam got you
raid-down = You are down
raid-job = Call a friend to your beacon
raid-steer = Steer your beacon to a friend
raid-back-in = Back in { $seconds }

option-waves = Waves
option-waves-about = How many there are to beat. Every fifth is a boss
raid-jammed = jammed
value-bosses = Bosses
twist-bosses = Every wave is a boss
value-siege = Siege
twist-siege = A foe that reaches the line costs a life
value-sniper = Sniper
twist-sniper = Triple damage, but a miss jams your gun
value-shotgun = Shotgun
twist-shotgun = Shots fan out but fall short: get close
