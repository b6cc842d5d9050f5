## Options that several games have

option-speed = Velocidad
option-speed-about = Lo rápido que va el juego
option-level = Nivel de bots
option-level-about = Lo bien que juegan los bots
option-seats = Plazas
option-seats-about = Cuántos pueden jugar a la vez
option-team = Equipo
option-bot = Bots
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
hint-begin = empezar
hint-cancel = cancelar
hint-change = cambiar
hint-chat = chat
hint-choose = elegir
hint-close = cerrar
hint-confirm = aceptar
hint-create = crear
hint-cup = copa
hint-end = terminar
hint-figures = datos de red
hint-full-window = ampliar
hint-gif = GIF
hint-go = empezar ya
hint-help = ayuda
hint-highlight = jugadas
hint-redraw = redibujar
hint-join = entrar
hint-keep = conservar
hint-last-point = último punto
hint-leave = salir
hint-list = lista
hint-mute = silenciar
hint-new-cup = otra copa
hint-newer-chat = chat reciente
hint-next-match = otra partida
hint-no = no
hint-not-ready = aún no
hint-older-chat = chat anterior
hint-open = abrir
hint-options = opciones
hint-pause = pausa
hint-player = jugador
hint-quit = cerrar arcade
hint-react = reacción
hint-ready = listo
hint-recap = copiar resumen
hint-resume = seguir
hint-room = sala
hint-rounds = rondas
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
hint-step-out = salir y dejarlo en marcha
hint-take-over = relevar al bot
hint-type = escribir
hint-vote = votar
hint-watch = ver
hint-yes = sí
hint-fewer-rounds = menos rondas
hint-more-rounds = más rondas
hint-seek-back = 5 s atrás
hint-seek-on = 5 s adelante
hint-last-highlight = jugada anterior
hint-next-highlight = jugada siguiente
hint-faster = más rápido
hint-slower = más lento
hint-frame-back = un fotograma atrás
hint-frame-on = un fotograma adelante
hint-line = línea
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
title-cup = Crear una copa
title-cup-about = Una velada que va sola: varios juegos, todos a la vez y un podio
title-scores = Puntuaciones
title-scores-about = Tus partidas y copas, la temporada y los récords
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
awaiting-restart = Esperando a que vuelva...
link-lost = reconectando...
link-server-stopped = servidor parado, esperando...
ending-unanswered = El servidor aceptó la conexión, pero no respondió. Revisa la dirección o vuelve a intentarlo.
ending-lost = Se perdió la conexión y no se pudo recuperar. Revisa tu red y que el servidor esté en marcha.
ending-nonsense = El servidor envió algo que este arcade no entiende ({ $cause }). Prueba a actualizar arcade.
ask-leave-match = ¿Dejar la partida? Un bot ocupará tu plaza.
ask-concede = ¿Dejar la partida? Cuenta como derrota.
ask-leave-cup = ¿Dejar la copa? Sigue sin ti, y tus puntos te esperan.
ask-leave-lead = ¿Salir de la sala? La dirigirá otra persona.
ask-close-room = ¿Salir de la sala? Se cerrará.
ask-quit-work = ¿Salir? Antes se guarda tu tablero, en la carpeta 'boards' de arcade.
ask-lose-work = ¿Dejar este tablero? Por SSH no se puede guardar.
ask-end-tournament = ¿Cancelar el torneo? Se pierde su clasificación.
ask-end-cup = ¿Suspender la copa? Se perderán sus puntos.
ask-quit = ¿Cerrar arcade en plena partida?
ask-leave-tournament = ¿Dejar el torneo? Tus rivales ganarán las partidas que te quedan.
ask-end-match = ¿Terminar la partida sin resultado?
ask-stop-hosting =
    { $count ->
        [one] El servidor es tuyo y hay 1 persona más. ¿Cerrarlo también para ella?
       *[other] El servidor es tuyo y hay { $count } personas más. ¿Cerrarlo también para ellas?
    }
stepped-out =
    El servidor sigue en marcha: { $invite }
    Enter te devuelve al juego y Ctrl+C lo para.
    Si cierras esta ventana, seguirá hasta que se vayan todos.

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
lobby-back = Volver a la sala privada { $code }
lobby-online = En línea ({ $count }):
lobby-open = hay sitio
lobby-open-about = Hay una plaza para ti
lobby-open-cup = únete
lobby-open-cup-about = Juegas desde la próxima ronda de la copa
lobby-full = cola
lobby-full-about = No quedan plazas: miras hasta que te toque
phase-waiting = en espera
phase-countdown = empezando
phase-playing = en juego
phase-paused = en pausa
phase-finished = terminada
watching = { $count } mirando
ping = { $ping } ms

## Chat

chat-say = Di:
chat-title = Chat
chat-newer = ↓ { $count } más (PageDown)
reaction-nice = ¡Bien!
reaction-oops = ¡Uy!
reaction-wow = ¡Guau!
reaction-good-game = ¡Buena partida!

## A room

room-public = { $game } · sala { $code }
room-private = { $game } · sala privada { $code }
room-led-by = dirige { $name }
room-you-lead = diriges tú
work-saved = Tu tablero se ha guardado en { $file }
work-not-saved = No se ha podido guardar tu tablero: { $cause }
forfeit = abandono
room-gone = La sala se cerró mientras no tenías conexión.
people-title = Jugadores
people-points = Puntos
people-more = y { $count } más
status-ready = listo
status-not-ready = falta
status-left = se fue
status-away = ausente
status-free = libre
status-queued = cola { $place }
status-watching = mirando
standings-title = Clasificación
standings-title-about = Los puntos de la velada y la tabla de la copa o el torneo
evening-title = Esta velada
evening-played = Jugadas
evening-won = Ganadas
evening-about = Cada partida da 1 punto, y 1 por rival superado. En equipo, todos igual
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
room-cup = Empezar una copa
room-cup-about = Todos juegan varios juegos seguidos, por puntos y un podio
room-end-cup = Suspender la copa
room-end-cup-about = Volver a las partidas sueltas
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
room-code-changed = Esta sala tiene un código nuevo. El anterior ya no sirve.
room-sit = Jugar
room-sit-about = Toma una plaza libre o ponte en la cola
room-stand = Solo mirar
room-stand-about = Deja tu plaza o tu puesto en la cola
room-take-over = Relevar al bot
room-take-over-about = Sigue jugando desde donde va el bot
room-invites = Otras formas de entrar
room-invites-about = Todas las direcciones que llevan aquí, y para quién
room-take-lead = Tomar el mando
room-take-lead-about = El servidor es tuyo: puedes dirigir cualquier sala
room-hand-on = Ceder el mando a { $name }
room-hand-on-about = Elegirá los juegos a partir de ahora
room-step-out = Salir y dejar el servidor en marcha
room-step-out-about = Los demás siguen jugando, y Enter te trae de vuelta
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

scores-matches = Partidas
scores-team = equipo { $score }
large-score-team = Equipo
large-score-out = fuera
scores-to-beat = récord { $score }
scores-best = Récords
scores-cups = Copas
scores-own-best = Mejor
scores-cup-place = Puesto { $place }, con { $points } puntos
scores-head-to-head = Cara a cara
scores-offline = { $game }, local
scores-loading = Cargando las puntuaciones...
scores-none = Aún no hay nada.
journal-not-saved = No se pudo anotar el resultado en este equipo: { $cause }

## Replays

replay-title = repetición
replays-none = Aún no hay repeticiones. Cada partida que juegas se guarda aquí.
replays-cut-short = interrumpida
replays-budget = Al pasar de { $size } MB se borran las más antiguas, salvo las que tienen ✓.
replay-kept = Esta repetición se conservará.
replay-not-saved = No se pudo guardar la repetición: { $cause }
replay-unreadable = No se puede leer { $file }: { $cause }
replay-foreign = { $file } no es una repetición de arcade.
replay-newer = { $file } usa el formato { $version }, de un arcade más nuevo. Actualiza arcade para verla.
replay-newer-game = { $file } es una partida de { $game } de un arcade más reciente. Actualiza arcade para verla.
replay-empty = { $file } está cortado o dañado antes de su primer fotograma.
highlights-title = Jugadas
highlight-goal = Marca { $name }
highlight-fall = Cae { $name }
gif-saving = Creando un GIF { $bar }
gif-saved = Guardado en { $file }
gif-not-saved = No se pudo guardar el GIF: { $cause }
export-past-end = --from queda después del final: la repetición dura { $length }, o sea { $seconds } segundos.
export-too-long = Supera el límite de { $limit } minutos. Elige un tramo con --from y --to.
value-on = sí
value-off = no
scores-season = Temporada
scores-yours = Tuyas
scores-bests = Récords
scores-unusual = Otros récords
scores-latest = Últimas
scores-latest-cup = Tu última copa
scores-at = con { $host }
season-title = Temporada { $number }, desde el { $date }
season-empty = Aún no hay copas. Quien gane la primera se lleva la corona.
title-rejoin = Volver con { $host }
title-rejoin-about = Vuelve al último grupo con el que jugaste
