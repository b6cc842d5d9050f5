## Options that several games have

option-speed = Velocidade
option-speed-about = A rapidez do jogo
option-level = Nível dos bots
option-level-about = A habilidade dos bots
option-seats = Vagas
option-seats-about = Quantos podem jogar ao mesmo tempo
option-team = Equipe
option-bot = Bots
option-seconds = Segundos
option-seconds-about = Quanto dura uma partida

## Key hints

hint-move = mover
hint-fire = atirar
hint-stop = parar
hint-again = de novo
hint-apply = aplicar
hint-back = voltar
hint-bot = contra um bot
hint-bots = com bots
hint-begin = começar
hint-cancel = cancelar
hint-change = mudar
hint-chat = chat
hint-choose = escolher
hint-close = fechar
hint-confirm = confirmar
hint-create = criar
hint-cup = copa
hint-end = encerrar
hint-figures = dados da rede
hint-full-window = ampliar
hint-gif = GIF
hint-go = começar já
hint-help = ajuda
hint-highlight = lances
hint-redraw = redesenhar
hint-join = entrar
hint-keep = guardar
hint-last-point = último ponto
hint-leave = sair
hint-list = lista
hint-mute = mudo
hint-new-cup = outra copa
hint-newer-chat = chat recente
hint-next-match = outra partida
hint-no = não
hint-not-ready = ainda não
hint-older-chat = chat anterior
hint-open = abrir
hint-options = opções
hint-pause = pausa
hint-player = jogador
hint-quit = fechar arcade
hint-react = reagir
hint-ready = pronto
hint-recap = copiar resumo
hint-resume = retomar
hint-room = sala
hint-rounds = rodadas
hint-scores = placar
hint-scroll = rolar
hint-seek = pular
hint-send = enviar
hint-settings = ajustes
hint-sit = jogar
hint-speed = velocidade
hint-stand = só assistir
hint-standings = tabela
hint-start = começar
hint-step = passo
hint-step-out = sair e deixar rodando
hint-take-over = substituir o bot
hint-type = digitar
hint-vote = votar
hint-watch = assistir
hint-yes = sim
hint-fewer-rounds = menos rodadas
hint-more-rounds = mais rodadas
hint-seek-back = 5 s atrás
hint-seek-on = 5 s à frente
hint-last-highlight = lance anterior
hint-next-highlight = próximo lance
hint-faster = mais rápido
hint-slower = mais lento
hint-frame-back = um quadro atrás
hint-frame-on = um quadro à frente
hint-line = linha
key-yes = S

## Values of options and settings

value-true = sim
value-false = não
value-slow = lenta
value-normal = normal
value-fast = rápida
value-easy = fácil
value-hard = difícil

## Anywhere

too-small = arcade precisa de 80x24. Esta janela tem { $width }x{ $height }.
too-long = Isso passa do limite de { $limit } caracteres.
too-many-lines = Só as primeiras { $limit } linhas foram enviadas.
muted = Som desligado. M liga de novo.
unmuted = Som ligado.
file-unused = Você entrou em uma sala que já existia, então seu arquivo não foi aberto.
help-title = Ajuda
help-here = Nesta tela
help-anywhere = Em qualquer tela

## The title

title-tagline = Nove jogos para o terminal, sozinho ou com amigos
title-play = Jogar aqui
title-play-about = Sozinho, contra bots ou a dois neste teclado
title-host = Criar partida
title-host-about = Abra um servidor e mande aos amigos uma linha para colar
title-join = Entrar em partida
title-join-about = Cole um convite ou digite o endereço de um servidor
title-cup = Criar uma copa
title-cup-about = Uma noite que anda sozinha: vários jogos, todos juntos e um pódio
title-scores = Placar
title-scores-about = Suas partidas e copas, a temporada e os recordes
title-replays = Replays
title-replays-about = Reveja suas partidas
title-settings = Ajustes
title-settings-about = Nome, idioma, teclas, visual e som
title-quit = Sair
title-quit-about = Volte à linha de comando

## Choosing a game

setup-offline = Jogar aqui
setup-host = Criar partida
setup-new-room = Nova sala
setup-change = Próximo jogo
setup-game = Jogo

## Getting in, and out

ask-address = Cole o convite ou digite o endereço:
bad-address = Isso não é um endereço. Use HOST, HOST:PORTA, uma URL ws:// ou wss://, ou um convite inteiro.
invite-cut-short = Esse convite está cortado. Copie-o inteiro ou peça-o de novo.
ask-code = Código da sala:
bad-code = Um código tem seis letras e números, como K7QM2X.
not-encrypted = Este link não é criptografado: outros podem ler a senha no caminho. Não digite uma que você usa em outro lugar.
ask-password = Este servidor tem senha:
ask-password-again = Não era essa. Senha:
starting = Iniciando...
connecting = Conectando a { $address }...
reconnecting = Conexão perdida. Reconectando...
awaiting-restart = Esperando que volte...
link-lost = reconectando...
link-server-stopped = servidor parado, esperando...
ending-unanswered = O servidor aceitou a conexão, mas não respondeu. Confira o endereço ou tente de novo.
ending-lost = A conexão caiu e não foi possível refazê-la. Confira sua rede e se o servidor está no ar.
ending-nonsense = O servidor enviou algo que este arcade não entende ({ $cause }). Tente atualizar o arcade.
ask-leave-match = Sair da partida? Um bot fica no seu lugar.
ask-concede = Sair da partida? Conta como derrota.
ask-leave-cup = Sair da copa? Ela segue sem você, e seus pontos ficam guardados.
ask-leave-lead = Sair da sala? Outra pessoa vai liderar.
ask-close-room = Sair da sala? Ela fecha.
ask-quit-work = Sair? Antes, seu tabuleiro é salvo na pasta 'boards' do arcade.
ask-lose-work = Largar este tabuleiro? Por SSH ele não pode ser salvo.
ask-end-tournament = Cancelar o torneio? A tabela se perde.
ask-end-cup = Cancelar a copa? Os pontos dela se perdem.
ask-quit = Fechar o arcade no meio da partida?
ask-leave-tournament = Sair do torneio? Seus rivais vencerão as partidas que faltam.
ask-end-match = Encerrar a partida sem resultado?
ask-stop-hosting =
    { $count ->
        [one] Este servidor é seu, e há mais 1 pessoa aqui. Fechar para ela também?
       *[other] Este servidor é seu, e há mais { $count } pessoas aqui. Fechar para elas também?
    }
stepped-out =
    O servidor continua rodando: { $invite }
    Enter leva você de volta e Ctrl+C o desliga.
    Se fechar esta janela, ele roda até todos saírem.

## The lobby

lobby-title = Salas
lobby-rooms =
    { $count ->
        [0] Ainda não há salas
        [one] 1 sala
       *[other] { $count } salas
    }
lobby-create = Criar uma sala
lobby-create-about = Escolha um jogo e suas opções, e espere os outros
lobby-bot = Jogar já contra um bot
lobby-bot-about = Comece uma partida na hora, sem esperar ninguém
lobby-code = Entrar com um código
lobby-code-about = Salas privadas não aparecem na lista: entre com o código
lobby-back = Voltar à sala privada { $code }
lobby-online = Online ({ $count }):
lobby-open = tem vaga
lobby-open-about = Há um lugar para você
lobby-open-cup = entre
lobby-open-cup-about = Você joga a partir da próxima rodada da copa
lobby-full = fila
lobby-full-about = Não há lugar: você assiste até a sua vez
phase-waiting = esperando
phase-countdown = começando
phase-playing = em jogo
phase-paused = em pausa
phase-finished = encerrada
watching = { $count } assistindo
ping = { $ping } ms

## Chat

chat-say = Diga:
chat-title = Chat
chat-newer = ↓ mais { $count } (PageDown)
reaction-nice = Boa!
reaction-oops = Eita!
reaction-wow = Uau!
reaction-good-game = Bom jogo!

## A room

room-public = { $game } · sala { $code }
room-private = { $game } · sala privada { $code }
room-led-by = líder: { $name }
room-you-lead = você lidera
work-saved = Seu tabuleiro foi salvo em { $file }
work-not-saved = Não foi possível salvar seu tabuleiro: { $cause }
forfeit = desistência
room-gone = A sala fechou enquanto você estava sem conexão.
people-title = Jogadores
people-points = Pontos
people-more = e mais { $count }
status-ready = pronto
status-not-ready = falta
status-left = saiu
status-away = ausente
status-free = livre
status-queued = fila { $place }
status-watching = plateia
standings-title = Classificação
standings-title-about = Os pontos da noite e a tabela da copa ou do torneio
evening-title = Esta noite
evening-played = Jogos
evening-won = Vitórias
evening-about = Cada partida dá 1 ponto, e 1 por rival superado. Em equipe, todos igual
tournament-title = Torneio
tournament-won = V
tournament-drawn = E
tournament-lost = D
tournament-margin = +/-
tournament-left = Partidas restantes: { $count }
tournament-bye = De folga: { $name }

## The room's menu

room-title = Sala
room-game = Jogo e opções
room-game-about = Escolha o que a sala joga a seguir
room-cup = Começar uma copa
room-cup-about = Todos jogam vários jogos seguidos, por pontos e um pódio
room-end-cup = Cancelar a copa
room-end-cup-about = Voltar às partidas avulsas
room-add-bot = Adicionar um bot
room-add-bot-about = Ponha um bot em uma vaga livre
room-remove-bot = Tirar um bot
room-remove-bot-about = Libere a vaga de um bot
room-tournament = Começar um torneio
room-tournament-about = Todos contra todos, com vaga ou na fila: de 3 a 16 pessoas
room-end-tournament = Cancelar o torneio
room-end-tournament-about = Volte ao "quem ganha fica"
room-privacy = Privada
room-privacy-about = Uma sala privada não aparece nas listas: só se entra com o código
room-new-code = Novo código
room-new-code-about = O código anterior deixa de valer. Quem já está aqui fica
room-code-changed = Esta sala tem um código novo. O anterior não vale mais.
room-sit = Jogar
room-sit-about = Pegue uma vaga livre ou entre na fila
room-stand = Só assistir
room-stand-about = Deixe sua vaga ou seu lugar na fila
room-take-over = Substituir o bot
room-take-over-about = Continue de onde o bot está
room-invites = Outras formas de entrar
room-invites-about = Todos os endereços que levam aqui, e para quem
room-take-lead = Assumir a liderança
room-take-lead-about = O servidor é seu: você pode liderar qualquer sala
room-hand-on = Passar a liderança a { $name }
room-hand-on-about = Essa pessoa escolhe os jogos daqui em diante
room-step-out = Sair e deixar o servidor rodando
room-step-out-about = Os outros seguem jogando, e Enter traz você de volta
room-kick = Expulsar { $name }
room-kick-about = Não poderá voltar a esta sala

## A match

hold-paused = Em pausa
hold-paused-by = Pausa de { $name }: { $seconds } s
hold-away = Esperando { $name } voltar: { $seconds } s
match-is-on = Sua partida está em jogo! Esc para voltar
hold-frozen = Esperando o servidor...
figures = ping { $ping } ms  jitter { $jitter } ms  avanço { $lead }  atrasos { $late }  ajustes { $corrections }  { $bytes } B/s
path-relayed = por relay
path-datagrams = direto UDP
path-stream = direto

## Scores

scores-matches = Partidas
scores-team = equipe { $score }
large-score-team = Equipe
large-score-out = fora
scores-to-beat = recorde { $score }
scores-best = Recordes
scores-cups = Copas
scores-own-best = Melhor
scores-cup-place = Lugar { $place }, com { $points } pontos
scores-head-to-head = Confronto direto
scores-offline = { $game }, local
scores-loading = Carregando o placar...
scores-none = Nada aqui ainda.
journal-not-saved = Não foi possível anotar o resultado neste computador: { $cause }

## Replays

replay-title = replay
replays-none = Ainda não há replays. Toda partida que você joga fica salva aqui.
replays-cut-short = interrompida
replays-budget = Acima de { $size } MB, os mais antigos são apagados, menos os que têm ✓.
replay-kept = Este replay ficará guardado.
replay-not-saved = Não foi possível salvar o replay: { $cause }
replay-unreadable = Não foi possível ler { $file }: { $cause }
replay-foreign = { $file } não é um replay do arcade.
replay-newer = { $file } usa o formato { $version }, de um arcade mais novo. Atualize o arcade para assistir.
replay-newer-game = { $file } é uma partida de { $game } de um arcade mais recente. Atualize o arcade para assistir.
replay-empty = { $file } está cortado ou danificado antes do primeiro quadro.
highlights-title = Lances
highlight-goal = { $name } marca
highlight-fall = { $name } cai
gif-saving = Criando um GIF { $bar }
gif-saved = Salvo em { $file }
gif-not-saved = Não foi possível salvar o GIF: { $cause }
export-past-end = --from fica depois do fim: este replay dura { $length }, ou seja, { $seconds } segundos.
export-too-long = Passa do limite de { $limit } minutos. Escolha um trecho com --from e --to.
value-on = sim
value-off = não
scores-season = Temporada
scores-yours = Suas
scores-bests = Recordes
scores-unusual = Outros recordes
scores-latest = Últimas
scores-latest-cup = Sua última copa
scores-at = com { $host }
season-title = Temporada { $number }, desde { $date }
season-empty = Ainda sem copas. Quem vencer a primeira leva a coroa.
title-rejoin = Voltar a { $host }
title-rejoin-about = Volte ao último grupo com que você jogou
