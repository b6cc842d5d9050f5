cycles = Motos
cycles-about = Deixe um muro e não bata em nenhum
cycles-rules =
    Você nunca para, e deixa um muro. Se bater em um, está fora.
    O muro de um rival pode ser cruzado enquanto é tênue.
    Atirar dá um arranque, que volta ao andar rente aos muros. Pontua quem dura mais e quem elimina.
cycles-stone = batida no muro da arena
cycles-own-wall = batida no próprio rastro
cycles-job = Você é um fantasma: atire e deixe armadilhas

hint-boost = arrancar
value-snake = Cobra
twist-snake = Os muros são só caudas curtas
value-wrap = Sem bordas
twist-wrap = Saia por um lado e entre pelo outro
value-sealed = Sem brechas
twist-sealed = Os muros não têm brechas nem somem
value-hop = Pulo
twist-hop = Atirar pula os muros
hint-hop = pular
hint-trap = cilada
