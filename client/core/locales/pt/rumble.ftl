rumble = Rebuliço
rumble-about = Pong para todos: defenda seu muro
rumble-rules =
    Afaste as bolas dos seus tijolos: se uma passar, você sai.
    Mire com as pontas, e atire logo antes do toque para cortar.
    Quem sai guia um rebatedor. Pontua quem dura mais e quem elimina.
rumble-serve = uma bola que ninguém tocou
rumble-own-ball = gol contra
rumble-job = Agora guie seu rebatedor

hint-smash = cortar
