cycles = Motos
cycles-about = Deixa un mur i no xoquis amb cap
cycles-rules =
    No t'atures mai, i deixes un mur. Si hi xoques, quedes fora.
    El mur d'un rival es pot travessar mentre és tènue.
    Disparar accelera, i ho recuperes anant arran dels murs. Puntua qui aguanta més i qui elimina.
cycles-stone = xoc amb el mur de la pista
cycles-own-wall = xoc amb el propi rastre
cycles-job = Tornes a la propera ronda
cycles-job-last = Mira qui guanya l'última ronda

hint-boost = accelera
