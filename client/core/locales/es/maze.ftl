maze = Laberinto
maze-about = Atrapa tus gemas, esquiva el resto
maze-rules =
    Nunca paras: gira hacia la gema que tiene tu color y tu letra.
    Cada choque con muros, bolas o minas ocultas cuesta 20 puntos.
    Gana quien tenga más puntos al acabar el tiempo.
maze-you = tú
maze-mine = ¡mina!
maze-wall = ¡muro!
maze-ball = ¡bola!

option-balls = Bolas
option-balls-about = Con más bolas, cada gema vale más
option-mines = Minas
option-mines-about = Nadie las ve hasta que estallan

hint-turn = girar
