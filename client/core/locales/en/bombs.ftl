bombs = Bombs
bombs-about = Lay a bomb, and get round a corner
bombs-rules =
    Fire lays a bomb, which blasts along the corridors. Keep moving, and off the marked cells.
    Crates hide more bombs, longer blasts and speed.
    Once out, you lob bombs from the rim. Outlast and knock out the others for points.
bombs-arena = the arena's bomb
bombs-own-bomb = own bomb
bombs-job = Now aim, and fire to lob a bomb

hint-bomb = bomb
value-inferno = Inferno
twist-inferno = No crates, and blasts at full length
value-hill = Hill
twist-hill = Stay in the middle to score
value-throw = Throw
twist-throw = Bombs are thrown ahead, over anything
value-remote = Remote
twist-remote = One bomb: Fire again sets it off
