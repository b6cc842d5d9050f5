maze = Labirinto
maze-about = Pegue suas joias, desvie do resto
maze-rules =
    Você nunca para: vire rumo à joia que tem sua cor e sua letra.
    Cada batida em muros, bolas ou minas ocultas custa 20 pontos.
    Vence quem tiver mais pontos quando o tempo acabar.
maze-you = você
maze-mine = mina!
maze-wall = muro!
maze-ball = bola!

option-balls = Bolas
option-balls-about = Com mais bolas, cada joia vale mais
option-mines = Minas
option-mines-about = Ninguém as vê até explodirem

hint-turn = virar
