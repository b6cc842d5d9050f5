## How a match went

banner-win = Você venceu!
banner-lose = Você perdeu
banner-place = Lugar { $place }
banner-winner = { $name } vence
banner-result = Resultado
banner-draw = Empate
banner-victory = Vitória!
banner-over = Fim de jogo
banner-champion = O título é seu!
headline-winner = { $name } vence { $scores }
headline-you-win = Você vence { $scores }
headline-with = com { $score }
headline-by-default = por desistência
headline-your-place = você fica no lugar { $place } de { $count }
headline-forfeit = { $name } saiu da partida
headline-draw = Empate
headline-your-score = Você fez { $score }
headline-score = { $name } fez { $score }
headline-your-team = Sua equipe fez { $score }
headline-team = A equipe fez { $score }
headline-record = novo recorde!
headline-champion = { $name } leva o torneio!
headline-you-champion = Você leva o torneio!
result-score = Placar
result-rating = Ranking
result-evening = Noite
result-saving = Salvando o resultado...
result-saved = Resultado salvo.

## What happens next

next-match = A seguir: { $game }, { $players }
next-fixtures = A seguir: { $players }. Depois { $later }
next-versus = { $one } x { $other }
next-start = Aperte Enter para começar
next-again = Aperte Enter para jogar de novo
next-waiting = Esperando jogadores
next-waiting-leader = Esperando jogadores. Aperte Enter para jogar com bots.
next-start-short = Aperte Enter para começar, ou espere mais jogadores
next-get-ready = Sua vez: aperte Enter quando quiser
next-begin-cup = Aperte Enter para começar quando seus amigos chegarem
next-waiting-for = Esperando { $names }
next-waiting-for-now = Esperando { $names }. Em { $seconds } s você pode começar assim mesmo
next-go-without = Ainda falta { $names }. Aperte Enter para começar assim mesmo
next-others-wait = Sua vez: aperte Enter. Em { $seconds } s podem começar sem você
next-last-call = Sua vez: aperte Enter ou vão começar sem você

## The cup

cup-title = Copa
cup-rules =
    Todos jogam todas as rodadas e votam cada jogo.
    Os pontos vão por lugar e a última rodada vale o dobro.
cup-late = Quem chega tarde entra na seguinte.
cup-rounds = { $count } rodadas
cup-progress = Copa { $round }/{ $rounds }
cup-round = Rodada { $round } de { $rounds }
cup-last-round = Última rodada, pontos em dobro
cup-vote-in = votação em { $seconds } s
cup-vote = vote em um jogo: { $seconds } s
cup-starts = começa em { $seconds } s
cup-time-left = acaba em { $seconds } s
cup-resting = Você folga nesta rodada sem perder nada. Torça por quem vencer e ganhe até { $points } pontos a mais
cup-watching = Você está assistindo. Aperte J para entrar
cup-won =
    { $count ->
        [one] { $names } vence a copa!
       *[other] { $names } dividem a copa!
    }
cup-over = Esperando o líder começar outra copa
cup-over-leader = Aperte Enter para outra copa
cup-recap = Copa do arcade, { $date }: { $games }
cup-recap-copied = O resumo está na área de transferência, se o terminal permitir.
cup-award = Prêmio
award-comeback = Melhor virada: { $count } atrás em { $game }
award-knock-outs = Mais nocautes: { $count }
award-wins = Mais rodadas vencidas: { $count }
award-climb =
    { $count ->
        [one] Maior subida: 1 lugar
       *[other] Maior subida: { $count } lugares
    }
award-team = Destaque da equipe em { $game }
award-rounds = Até o fim: { $count } rodadas
award-falls = Sempre se levanta: { $count } vezes
award-best-round = Melhor momento: lugar { $count } em { $game }
cup-about = Vários jogos seguidos, contra bots
cup-moment = O momento decisivo
cup-break = { $name } pediu um intervalo · { $time }
cup-in-teams = em { $count } equipes
cup-up-next = você joga a próxima rodada
cup-needs-game = Uma copa precisa de pelo menos um jogo.
room-cup-games = Jogos da copa
room-cup-games-about = Tire algum ou inclua um clássico
setup-rounds = Rodadas
setup-rounds-about = Quantas partidas tem a copa
hint-break = intervalo
hint-go-on = continuar
cup-champion = { $name } está com a coroa
room-muting = Silenciar alguém
room-muting-about = Só você deixa de ver o que a pessoa diz
hint-muting = silenciar alguém
room-claiming = Já joguei aqui
room-claiming-about = Diga quem você é, e o anfitrião confirma
people-nobody = Não há ninguém para escolher.
room-new-season = Começar outra temporada
room-new-season-about = Tabela vazia e coroa em jogo. As anteriores ficam guardadas
ask-new-season = Começar outra temporada? A tabela desta fica guardada, e a coroa volta a estar em jogo.
cup-back = quem vai vencer? Até +{ $points }
hint-big-screen = tela grande
hint-own-screen = jogar aqui
hint-hide-code = esconder o código
hint-show-code = mostrar o código
hint-pad = usar como controle
hint-whole-game = ver o jogo inteiro
room-big-screen = Ser a tela grande
screen-scan = Escaneie para jogar
screen-only-here = Este link só funciona nesta máquina
screen-waiting = Esperando uma partida
screen-away = Lugar guardado para { $names }: bloqueado ou sem conexão
pad-no-screen = Não há tela grande
pad-points = Pontos: { $points } (+{ $gained })
room-big-screen-about = Mostra o jogo a todos aqui, que jogam pelo celular
pad-look-up = Olhe para a tela grande
