maze = Laberint
maze-about = Agafa gemmes, esquiva la resta
maze-rules =
    No t'atures mai: gira cap a la gemma que té el teu color i la teva lletra.
    Cada xoc amb murs, boles o mines amagades costa 20 punts.
    Guanya qui té més punts quan s'acaba el temps.
maze-you = tu
maze-mine = mina!
maze-wall = mur!
maze-ball = bola!

option-balls = Boles
option-balls-about = Amb més boles, cada gemma val més
option-mines = Mines
option-mines-about = Ningú no les veu fins que esclaten

hint-turn = gira
