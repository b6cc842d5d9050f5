raid = Raid
raid-about = Together, against enemies that shoot back
raid-rules =
    Clear each wave, and dodge what is signalled. A shut shell returns your shots.
    Lives are shared: reach a friend's beacon to revive them for free.
    Quick kills raise the team's multiplier.
raid-wave = WAVE { $wave }
raid-boss = BOSS
raid-won = VICTORY!
raid-status = wave { $wave }/{ $waves }
raid-lives = lives { $lives }
raid-spread = spread
raid-pierce = piercing
raid-shield = shield
raid-bomb = bomb

option-waves = Waves
option-waves-about = How many there are to beat. Every fifth is a boss
