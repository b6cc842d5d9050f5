pong = Pong
pong-about = Duas raquetes, uma bola
pong-rules =
    Faça a bola passar pela outra raquete. A sua se move nas quatro direções.
    Avance contra a bola para acelerá-la, ou recue para freá-la. A ponta da raquete dá mais ângulo.
pong-first-to =
    { $points ->
        [one] até 1 ponto
       *[other] até { $points } pontos
    }
pong-rally = rali { $hits }
pong-goal = GOL!

option-points = Pontos
option-points-about = Quantos pontos vencem a partida
