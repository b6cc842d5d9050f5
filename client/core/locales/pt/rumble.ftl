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
value-swarm = Enxame
twist-swarm = Todas as bolas de uma vez, mais lentas
value-brittle = Vidro
twist-brittle = Seu muro é um tijolo só
value-pinball = Poste
twist-pinball = As bolas rebatem num poste no meio
value-curve = Efeito
twist-curve = Rebata em movimento e a bola faz curva
