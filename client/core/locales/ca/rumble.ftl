rumble = Melé
rumble-about = Pong per a tothom: defensa el teu mur
rumble-rules =
    Allunya les pilotes dels teus maons: si una s'hi cola, quedes fora.
    Apunta amb les puntes, i dispara just abans del cop per rematar.
    Un cop fora, guies un topall. Puntua qui aguanta més i qui elimina.
rumble-serve = una pilota que ningú no ha tocat
rumble-own-ball = gol en pròpia porta
rumble-job = Ara guia el teu topall

hint-smash = remata
value-swarm = Eixam
twist-swarm = Totes les boles alhora, i més lentes
value-brittle = Vidre
twist-brittle = El teu mur és un sol maó
value-pinball = Pal
twist-pinball = Les boles reboten en un pal central
value-curve = Efecte
twist-curve = Colpeja en moviment i la bola es corba
