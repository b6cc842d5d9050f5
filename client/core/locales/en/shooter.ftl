shooter = Shooter
shooter-about = Two shots against the sky
shooter-rules =
    One press sets your ship sliding until you turn or stop it.
    Each enemy is worth 100. You have only two shots in the air, so aim.
    It is over when an enemy lands or the last ship is hit.
shooter-kills = { $kills } shot down

## Shared with Invaders

fleet-game-over = GAME OVER
fleet-back-in = back in { $seconds }
fleet-rammed = An enemy hit you. A new ship comes in { $seconds }
fleet-landed = An enemy has landed
fleet-last-ship = An enemy hit the last ship
