cycles = Motos
cycles-about = Deixa un mur i no xoquis amb cap
cycles-rules =
    No t'atures mai, i deixes un mur. Si hi xoques, quedes fora.
    El mur d'un rival es pot travessar mentre és tènue.
    Disparar accelera, i ho recuperes anant arran dels murs. Puntua qui aguanta més i qui elimina.
cycles-stone = xoc amb el mur de la pista
cycles-own-wall = xoc amb el propi rastre
cycles-job = Ets un fantasma: dispara i para trampes

hint-boost = accelera
value-snake = Serp
twist-snake = Els murs són només cues curtes
value-wrap = Sense vores
twist-wrap = Surt per un costat i entra per l'altre
value-sealed = Sense forats
twist-sealed = Els murs no tenen forats ni s'esborren
value-hop = Salt
twist-hop = En disparar saltes els murs
hint-hop = salta
hint-trap = trampa
