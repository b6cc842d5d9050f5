pong = Pong
pong-about = Dos palas, una bola
pong-rules =
    Haz que la bola pase la otra pala. La tuya se mueve en las cuatro direcciones.
    Avanza hacia la bola para acelerarla, o retrocede para frenarla. El borde de la pala da más ángulo.
pong-first-to =
    { $points ->
        [one] a 1 punto
       *[other] a { $points } puntos
    }
pong-rally = peloteo { $hits }
pong-goal = GOL!

option-points = Puntos
option-points-about = Los puntos que hacen falta para ganar
