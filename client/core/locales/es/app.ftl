## Options that several games have

option-speed = Velocidad
option-speed-about = Lo rápido que va el juego
option-level = Nivel de bots
option-level-about = Lo bien que juegan los bots
option-seats = Plazas
option-seats-about = Cuántos pueden jugar a la vez
option-team = Equipo
option-seconds = Segundos
option-seconds-about = Cuánto dura una partida

## Key hints

hint-move = mover
hint-fire = disparar
hint-stop = parar
hint-again = otra
hint-apply = aplicar
hint-back = volver
hint-bot = contra un bot
hint-bots = con bots
hint-cancel = cancelar
hint-change = cambiar
hint-chat = chat
hint-choose = elegir
hint-close = cerrar
hint-confirm = aceptar
hint-create = crear
hint-end = terminar
hint-figures = datos de red
hint-full-window = ampliar
hint-go = empezar ya
hint-help = ayuda
hint-redraw = redibujar
hint-join = entrar
hint-keep = conservar
hint-last-point = último punto
hint-leave = salir
hint-mute = silenciar
hint-next-match = otra partida
hint-no = no
hint-not-ready = aún no
hint-open = abrir
hint-options = opciones
hint-pause = pausa
hint-quit = cerrar arcade
hint-react = reacción
hint-ready = listo
hint-resume = seguir
hint-room = sala
hint-scores = puntos
hint-scroll = desplazar
hint-seek = saltar
hint-send = enviar
hint-settings = ajustes
hint-sit = jugar
hint-speed = velocidad
hint-stand = solo mirar
hint-standings = tabla
hint-start = empezar
hint-step = paso
hint-take-over = relevar al bot
hint-type = escribir
hint-watch = ver
hint-yes = sí
key-yes = S

## Values of options and settings

value-true = sí
value-false = no
value-slow = lenta
value-normal = normal
value-fast = rápida
value-easy = fácil
value-hard = difícil

## Anywhere

too-small = arcade necesita 80x24. Esta ventana es de { $width }x{ $height }.
too-long = Eso supera el límite de { $limit } caracteres.
too-many-lines = Solo se han enviado las primeras { $limit } líneas.
muted = Sonido desactivado. M lo activa.
unmuted = Sonido activado.
others-need-update = { $names }: hay que actualizar arcade para jugar o ver este juego.
file-unused = Has entrado en una sala que ya existía, así que no se cargó tu archivo.
help-title = Ayuda
help-here = En esta pantalla
help-anywhere = En todas partes

## The title

title-tagline = Nueve juegos para la terminal, a solas o con amigos
title-play = Jugar aquí
title-play-about = A solas, contra bots o dos en este teclado
title-host = Crear partida
title-host-about = Abre un servidor y pasa a tus amigos una línea para pegar
title-join = Unirse
title-join-about = Pega una invitación o escribe la dirección de un servidor
title-scores = Puntuaciones
title-scores-about = Partidas anteriores, récords y ranking
title-replays = Repeticiones
title-replays-about = Vuelve a ver tus partidas
title-settings = Ajustes
title-settings-about = Nombre, idioma, teclas, aspecto y sonido
title-quit = Salir
title-quit-about = Vuelve a la línea de comandos

## Choosing a game

setup-offline = Jugar aquí
setup-host = Crear partida
setup-new-room = Nueva sala
setup-change = Próximo juego
setup-game = Juego
setup-start = Empezar

## Getting in, and out

ask-address = Pega la invitación o escribe la dirección:
bad-address = Eso no es una dirección. Usa HOST, HOST:PUERTO, una URL ws:// o wss://, o una invitación entera.
invite-cut-short = Esa invitación está cortada. Cópiala entera o pídela otra vez.
ask-code = Código de la sala:
bad-code = Un código tiene seis letras y cifras, como K7QM2X.
not-encrypted = Este enlace no está cifrado: otros pueden leer la contraseña por el camino. No escribas una que uses en otro sitio.
ask-password = Este servidor tiene contraseña:
ask-password-again = No era esa. Contraseña:
starting = Iniciando...
connecting = Conectando con { $address }...
reconnecting = Conexión perdida. Reconectando...
link-lost = reconectando...
ending-unanswered = El servidor aceptó la conexión, pero no respondió. Revisa la dirección o vuelve a intentarlo.
ending-lost = Se perdió la conexión y no se pudo recuperar. Revisa tu red y que el servidor esté en marcha.
ending-nonsense = El servidor envió algo que este arcade no entiende ({ $cause }). Prueba a actualizar arcade.
ask-leave-match = ¿Dejar la partida? Un bot ocupará tu plaza.
ask-quit = ¿Cerrar arcade en plena partida?
ask-leave-tournament = ¿Dejar el torneo? Tus rivales ganarán las partidas que te quedan.
ask-end-match = ¿Terminar la partida sin resultado?
ask-stop-hosting =
    { $count ->
        [one] El servidor es tuyo y hay 1 persona más. ¿Cerrarlo también para ella?
       *[other] El servidor es tuyo y hay { $count } personas más. ¿Cerrarlo también para ellas?
    }

## The lobby

lobby-title = Salas
lobby-rooms =
    { $count ->
        [0] Aún no hay salas
        [one] 1 sala
       *[other] { $count } salas
    }
lobby-create = Crear una sala
lobby-create-about = Elige un juego y sus opciones, y espera a los demás
lobby-bot = Jugar ya contra un bot
lobby-bot-about = Empieza una partida al momento, sin esperar a nadie
lobby-code = Entrar con un código
lobby-code-about = Las salas privadas no salen en la lista: se entra con su código
phase-waiting = en espera
phase-countdown = empezando
phase-playing = en juego
phase-paused = en pausa
phase-finished = terminada
invite-internet = Tus amigos pueden entrar desde cualquier sitio, si el puerto está abierto:
invite-network = Tus amigos pueden entrar desde esta red:
invite-machine = Esta línea solo sirve en otras terminales de este equipo:
watching = { $count } mirando
ping = { $ping } ms

## Chat

chat-say = Di:
reaction-nice = ¡Bien!
reaction-oops = ¡Uy!
reaction-wow = ¡Guau!
reaction-good-game = ¡Buena partida!

## A room

room-public = { $game } · sala { $code }
room-private = { $game } · sala privada { $code }
after-tournament = Jugarás cuando termine el torneo.
room-gone = La sala se cerró mientras no tenías conexión.
headline-start = Pulsa Enter para empezar
headline-waiting = Esperando jugadores
headline-waiting-leader = Esperando jugadores. Pulsa B para jugar con bots.
headline-get-ready = Te toca: pulsa Enter cuando quieras
headline-waiting-ready = Esperando a que todos estén listos
headline-winner = { $name } gana { $scores }
headline-your-turn = Te toca: pulsa Enter
headline-record = ¡Tu { $score } es un nuevo récord!
headline-victory = VICTORIA · puntos: { $score }
headline-draw = Empate
headline-over = FIN DEL JUEGO · puntos: { $score }
headline-champion = ¡{ $name } se lleva el torneo!
banner-win = Has ganado
banner-over = Fin del juego
people-title = Jugadores
people-points = puntos
people-more = y { $count } más
status-ready = listo
status-away = ausente
status-free = libre
status-next = siguiente
status-queued = cola { $place }
status-watching = mirando
result-title = Resultado
result-saving = guardando...
result-saved = guardado
standings-title = Clasificación
standings-title-about = Los puntos de la velada y la tabla del torneo
evening-title = Esta velada
evening-played = jugadas
evening-won = ganadas
evening-about = Cada partida da un punto por jugar y otro por cada rival superado
tournament-title = Torneo
tournament-won = G
tournament-drawn = E
tournament-lost = P
tournament-margin = +/-
tournament-left = Partidas por jugar: { $count }
tournament-bye = Descansa: { $name }

## The room's menu

room-title = Sala
room-game = Juego y opciones
room-game-about = Elige a qué se juega ahora en la sala
room-add-bot = Añadir un bot
room-add-bot-about = Pon un bot en una plaza libre
room-remove-bot = Quitar un bot
room-remove-bot-about = Libera la plaza de un bot
room-tournament = Empezar un torneo
room-tournament-about = Todos contra todos, con plaza o en la cola: de 3 a 16 personas
room-end-tournament = Cancelar el torneo
room-end-tournament-about = Vuelve a «quien gana, sigue»
room-privacy = Privada
room-privacy-about = Una sala privada no sale en las listas: solo se entra con su código
room-new-code = Nuevo código
room-new-code-about = El código anterior deja de servir. Quien ya está aquí se queda
room-code-was-listed = El código de esta sala ha salido en la lista. Elige «Nuevo código» para que no entre quien lo haya apuntado.
room-code-changed = Esta sala tiene un código nuevo. El anterior ya no sirve.
room-sit = Jugar
room-sit-about = Toma una plaza libre o ponte en la cola
room-stand = Solo mirar
room-stand-about = Deja tu plaza o tu puesto en la cola
room-take-over = Relevar al bot
room-take-over-about = Sigue jugando desde donde va el bot
room-invites = Invitaciones
room-invites-about = Todas las direcciones que llevan a esta sala
room-kick = Echar a { $name }
room-kick-about = No podrá volver a esta sala

## A match

hold-paused = En pausa
hold-paused-by = Pausa de { $name }: { $seconds } s
hold-away = Esperando a que vuelva { $name }: { $seconds } s
match-is-on = ¡Tu partida está en juego! Esc para volver
hold-frozen = Esperando al servidor...
figures = ping { $ping } ms  jitter { $jitter } ms  avance { $lead }  tarde { $late }  ajustes { $corrections }  { $bytes } B/s
path-relayed = por relé
path-datagrams = directo UDP
path-stream = directo

## Scores

scores-matches = Últimas partidas
scores-team = equipo { $score }
scores-to-beat = récord { $score }
scores-best = Récords
scores-ratings = Ranking
scores-head-to-head = Cara a cara
scores-offline = { $game }, local
scores-loading = Cargando las puntuaciones...
scores-none = Aún no hay nada.

## Replays

replay-title = repetición
replays-none = Aún no hay repeticiones. Cada partida que juegas se guarda aquí.
replays-budget = Al pasar de { $size } MB se borran las más antiguas, salvo las que tienen ★.
replay-kept = Esta repetición se conservará.
replay-not-saved = No se pudo guardar la repetición: { $cause }
replay-unreadable = No se puede leer { $file }: { $cause }
replay-foreign = { $file } no es una repetición de arcade.
replay-newer = { $file } usa el formato { $version }, de un arcade más nuevo. Actualiza arcade para verla.
replay-empty = { $file } está cortado o dañado antes de su primer fotograma.
