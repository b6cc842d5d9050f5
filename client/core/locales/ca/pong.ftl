pong = Pong
pong-about = Dues pales, una pilota
pong-rules =
    Fes que la pilota passi l'altra pala. La teva es mou en les quatre direccions.
    Avança cap a la pilota per accelerar-la, o recula per frenar-la. La punta de la pala dona més angle.
pong-first-to =
    { $points ->
        [one] a 1 punt
       *[other] a { $points } punts
    }
pong-rally = piloteig { $hits }
pong-goal = GOL!

option-points = Punts
option-points-about = Els punts que calen per guanyar
