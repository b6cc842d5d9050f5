rumble = Rebuliço
rumble-about = Pong para todos: defenda seu muro
rumble-rules =
    Afaste as bolas dos seus tijolos: se uma passar, você sai.
    Mire com as pontas, e atire logo antes do toque para cortar.
    Quem sai guia um rebatedor. Pontua quem dura mais e quem elimina.

hint-smash = cortar
