cycles = Motos
cycles-about = Deixe um muro e não bata em nenhum
cycles-rules =
    Você nunca para, e deixa um muro. Se bater em um, está fora.
    O muro de um rival pode ser cruzado enquanto é tênue.
    Atirar dá um arranque, que volta ao andar rente aos muros. Pontua quem dura mais e quem elimina.
cycles-stone = batida no muro da arena
cycles-own-wall = batida no próprio rastro
cycles-job = Você volta na próxima rodada
cycles-job-last = Veja quem vence a última rodada

hint-boost = arrancar
