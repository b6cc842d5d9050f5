## Options that several games have

option-speed = Velocitat
option-speed-about = Com de ràpid va el joc
option-level = Nivell de bots
option-level-about = Com de bé juguen els bots
option-seats = Places
option-seats-about = Quants poden jugar alhora
option-team = Equip
option-bot = Bots
option-seconds = Segons
option-seconds-about = Quant dura una partida

## Key hints

hint-move = mou
hint-fire = dispara
hint-stop = atura
hint-again = una altra
hint-apply = aplica
hint-back = enrere
hint-bot = contra un bot
hint-bots = amb bots
hint-begin = comença
hint-cancel = cancel·la
hint-change = canvia
hint-chat = xat
hint-choose = tria
hint-close = tanca
hint-confirm = accepta
hint-create = crea
hint-cup = copa
hint-end = acaba
hint-figures = dades de xarxa
hint-full-window = amplia
hint-gif = GIF
hint-go = comença ja
hint-help = ajuda
hint-highlight = jugades
hint-redraw = redibuixa
hint-join = entra
hint-keep = conserva
hint-last-point = últim punt
hint-leave = surt
hint-list = llista
hint-mute = silencia
hint-new-cup = una altra copa
hint-newer-chat = xat recent
hint-next-match = altra partida
hint-no = no
hint-not-ready = encara no
hint-older-chat = xat anterior
hint-open = obre
hint-options = opcions
hint-pause = pausa
hint-player = jugador
hint-quit = tanca arcade
hint-react = reacció
hint-ready = a punt
hint-recap = copia el resum
hint-resume = reprèn
hint-room = sala
hint-rounds = rondes
hint-scores = punts
hint-scroll = desplaça
hint-seek = salta
hint-send = envia
hint-settings = ajustos
hint-sit = juga
hint-speed = velocitat
hint-stand = només mira
hint-standings = taula
hint-start = comença
hint-step = pas
hint-step-out = surt i deixa'l en marxa
hint-take-over = relleva el bot
hint-type = escriu
hint-vote = vota
hint-watch = mira
hint-yes = sí
hint-fewer-rounds = menys rondes
hint-more-rounds = més rondes
hint-seek-back = 5 s enrere
hint-seek-on = 5 s endavant
hint-last-highlight = jugada anterior
hint-next-highlight = jugada següent
hint-faster = més ràpid
hint-slower = més lent
hint-frame-back = un fotograma enrere
hint-frame-on = un fotograma endavant
hint-line = línia
key-yes = S

## Values of options and settings

value-true = sí
value-false = no
value-slow = lenta
value-normal = normal
value-fast = ràpida
value-easy = fàcil
value-hard = difícil

## Anywhere

too-small = arcade necessita 80x24. Aquesta finestra fa { $width }x{ $height }.
too-long = Això supera el límit de { $limit } caràcters.
too-many-lines = Només s'han enviat les primeres { $limit } línies.
muted = So desactivat. M l'activa.
unmuted = So activat.
file-unused = Has entrat en una sala que ja existia: no s'ha carregat el teu fitxer.
help-title = Ajuda
help-here = En aquesta pantalla
help-anywhere = A tot arreu

## The title

title-tagline = Nou jocs per al terminal, en solitari o amb amics
title-play = Juga aquí
title-play-about = En solitari, contra bots o dos en aquest teclat
title-host = Crea una partida
title-host-about = Engega un servidor i passa als amics una línia per enganxar
title-join = Uneix-te
title-join-about = Enganxa una invitació o escriu l'adreça d'un servidor
title-cup = Crea una copa
title-cup-about = Una vetllada que va sola: uns quants jocs, tothom alhora i un podi
title-scores = Puntuacions
title-scores-about = Les teves partides i copes, la temporada i els rècords
title-replays = Repeticions
title-replays-about = Torna a mirar les teves partides
title-settings = Ajustos
title-settings-about = Nom, idioma, tecles, aspecte i so
title-quit = Surt
title-quit-about = Torna a la línia d'ordres

## Choosing a game

setup-offline = Juga aquí
setup-host = Crea una partida
setup-new-room = Sala nova
setup-change = Joc següent
setup-game = Joc

## Getting in, and out

ask-address = Enganxa la invitació o escriu l'adreça:
bad-address = Això no és una adreça. Fes servir HOST, HOST:PORT, un URL ws:// o wss://, o una invitació sencera.
invite-cut-short = Aquesta invitació està tallada. Copia-la sencera o torna-la a demanar.
ask-code = Codi de la sala:
bad-code = Un codi té sis lletres i xifres, com ara K7QM2X.
not-encrypted = Aquest enllaç no està xifrat: altres poden llegir la contrasenya pel camí. No n'escriguis cap que facis servir en un altre lloc.
ask-password = Aquest servidor té contrasenya:
ask-password-again = No era aquesta. Contrasenya:
starting = Engegant...
connecting = Connectant amb { $address }...
reconnecting = Connexió perduda. Reconnectant...
awaiting-restart = Esperant que torni...
link-lost = reconnectant...
link-server-stopped = servidor aturat, esperant...
ending-unanswered = El servidor ha acceptat la connexió, però no ha respost. Revisa l'adreça o torna-ho a provar.
ending-lost = S'ha perdut la connexió i no s'ha pogut recuperar. Revisa la xarxa i que el servidor estigui en marxa.
ending-nonsense = El servidor ha enviat una cosa que aquest arcade no entén ({ $cause }). Prova d'actualitzar arcade.
ask-leave-match = Vols deixar la partida? Un bot ocuparà la teva plaça.
ask-concede = Vols deixar la partida? Compta com a derrota.
ask-leave-cup = Vols deixar la copa? Continua sense tu, i els teus punts t'esperen.
ask-leave-lead = Vols sortir de la sala? La dirigirà algú altre.
ask-close-room = Vols sortir de la sala? Es tancarà.
ask-quit-work = Vols sortir? Abans es desa el teu tauler, a la carpeta 'boards' d'arcade.
ask-lose-work = Vols deixar aquest tauler? Per SSH no es pot desar.
ask-end-tournament = Vols cancel·lar el torneig? Se'n perd la classificació.
ask-end-cup = Vols suspendre la copa? Se'n perdran els punts.
ask-quit = Vols tancar arcade en plena partida?
ask-leave-tournament = Vols deixar el torneig? Els rivals guanyaran les partides que et queden.
ask-end-match = Vols acabar la partida sense resultat?
ask-stop-hosting =
    { $count ->
        [one] El servidor és teu i hi ha 1 persona més. Vols tancar-lo també per a ella?
       *[other] El servidor és teu i hi ha { $count } persones més. Vols tancar-lo també per a elles?
    }
stepped-out =
    El servidor continua en marxa: { $invite }
    Enter et torna al joc i Ctrl+C l'atura.
    Si tanques aquesta finestra, continuarà fins que tothom marxi.

## The lobby

lobby-title = Sales
lobby-rooms =
    { $count ->
        [0] Encara no hi ha sales
        [one] 1 sala
       *[other] { $count } sales
    }
lobby-create = Crea una sala
lobby-create-about = Tria un joc i les opcions, i espera els altres
lobby-bot = Juga ara contra un bot
lobby-bot-about = Comença una partida de seguida, sense esperar ningú
lobby-code = Entra amb un codi
lobby-code-about = Les sales privades no surten a la llista: s'hi entra amb el codi
lobby-back = Torna a la sala privada { $code }
lobby-online = En línia ({ $count }):
lobby-open = hi ha lloc
lobby-open-about = Hi ha una plaça per a tu
lobby-open-cup = uneix-t'hi
lobby-open-cup-about = Jugues a partir de la pròxima ronda de la copa
lobby-full = cua
lobby-full-about = No queden places: mires fins que et toqui
phase-waiting = en espera
phase-countdown = començant
phase-playing = en joc
phase-paused = en pausa
phase-finished = acabada
watching = { $count } mirant
ping = { $ping } ms

## Chat

chat-say = Digues:
chat-title = Xat
chat-newer = ↓ { $count } més (PageDown)
reaction-nice = Molt bé!
reaction-oops = Ui!
reaction-wow = Uau!
reaction-good-game = Bona partida!

## A room

room-public = { $game } · sala { $code }
room-private = { $game } · sala privada { $code }
room-led-by = dirigeix { $name }
room-you-lead = dirigeixes tu
work-saved = El teu tauler s'ha desat a { $file }
work-not-saved = No s'ha pogut desar el teu tauler: { $cause }
forfeit = abandonament
room-gone = La sala s'ha tancat mentre no tenies connexió.
people-title = Jugadors
people-points = Punts
people-more = i { $count } més
status-ready = a punt
status-not-ready = falta
status-left = ha marxat
status-away = absent
status-free = lliure
status-queued = cua { $place }
status-watching = mirant
standings-title = Classificació
standings-title-about = Els punts de la vetllada i la taula de la copa o el torneig
evening-title = Aquesta vetllada
evening-played = Jugades
evening-won = Guanyades
evening-about = Cada partida dona 1 punt, i 1 per rival superat. En equip, tots igual
tournament-title = Torneig
tournament-won = G
tournament-drawn = E
tournament-lost = P
tournament-margin = +/-
tournament-left = Partides per jugar: { $count }
tournament-bye = Descansa: { $name }

## The room's menu

room-title = Sala
room-game = Joc i opcions
room-game-about = Tria a què es juga ara a la sala
room-cup = Comença una copa
room-cup-about = Tothom juga uns quants jocs seguits, per punts i un podi
room-end-cup = Suspèn la copa
room-end-cup-about = Torna a les partides soltes
room-add-bot = Afegeix un bot
room-add-bot-about = Posa un bot en una plaça lliure
room-remove-bot = Treu un bot
room-remove-bot-about = Allibera la plaça d'un bot
room-tournament = Comença un torneig
room-tournament-about = Tots contra tots, amb plaça o a la cua: de 3 a 16 persones
room-end-tournament = Cancel·la el torneig
room-end-tournament-about = Torna a «qui guanya, continua»
room-privacy = Privada
room-privacy-about = Una sala privada no surt a cap llista: només s'hi entra amb el codi
room-new-code = Codi nou
room-new-code-about = El codi anterior deixa de servir. Qui ja és aquí es queda
room-code-changed = Aquesta sala té un codi nou. L'anterior ja no serveix.
room-sit = Juga
room-sit-about = Agafa una plaça lliure o posa't a la cua
room-stand = Només mira
room-stand-about = Deixa la teva plaça o el teu lloc a la cua
room-take-over = Relleva el bot
room-take-over-about = Continua jugant des d'on és el bot
room-invites = Altres maneres d'entrar
room-invites-about = Totes les adreces que porten aquí, i per a qui
room-take-lead = Pren el comandament
room-take-lead-about = El servidor és teu: pots dirigir qualsevol sala
room-hand-on = Cedeix el comandament a { $name }
room-hand-on-about = Triarà els jocs a partir d'ara
room-step-out = Surt i deixa el servidor en marxa
room-step-out-about = Els altres continuen jugant, i Enter t'hi torna
room-kick = Fes fora { $name }
room-kick-about = No podrà tornar a aquesta sala

## A match

hold-paused = En pausa
hold-paused-by = { $name } ha fet pausa: { $seconds } s
hold-away = Esperant que torni { $name }: { $seconds } s
match-is-on = La teva partida és en joc! Esc per tornar-hi
hold-frozen = Esperant el servidor...
figures = ping { $ping } ms  jitter { $jitter } ms  avanç { $lead }  tard { $late }  correccions { $corrections }  { $bytes } B/s
path-relayed = per relé
path-datagrams = directe UDP
path-stream = directe

## Scores

scores-matches = Partides
scores-team = equip { $score }
large-score-team = Equip
large-score-out = fora
scores-to-beat = rècord { $score }
scores-best = Rècords
scores-cups = Copes
scores-own-best = Millor
scores-cup-place = Lloc { $place }, amb { $points } punts
scores-head-to-head = Cara a cara
scores-offline = { $game }, local
scores-loading = Carregant les puntuacions...
scores-none = Encara no hi ha res.
journal-not-saved = No s'ha pogut anotar el resultat en aquest equip: { $cause }

## Replays

replay-title = repetició
replays-none = Encara no hi ha repeticions. Cada partida que jugues es desa aquí.
replays-cut-short = interrompuda
replays-budget = Passats els { $size } MB s'esborren les més antigues, tret de les que tenen ✓.
replay-kept = Aquesta repetició es conservarà.
replay-not-saved = No s'ha pogut desar la repetició: { $cause }
replay-unreadable = No es pot llegir { $file }: { $cause }
replay-foreign = { $file } no és una repetició d'arcade.
replay-newer = { $file } té el format { $version }, d'un arcade més nou. Actualitza arcade per mirar-la.
replay-newer-game = { $file } és una partida de { $game } d'un arcade més recent. Actualitza arcade per veure-la.
replay-empty = { $file } està tallat o malmès abans del primer fotograma.
highlights-title = Jugades
highlight-goal = Marca { $name }
highlight-fall = Cau { $name }
gif-saving = Creant un GIF { $bar }
gif-saved = Desat a { $file }
gif-not-saved = No s'ha pogut desar el GIF: { $cause }
export-past-end = --from queda després del final: la repetició dura { $length }, és a dir { $seconds } segons.
export-too-long = Supera el límit de { $limit } minuts. Tria un tram amb --from i --to.
value-on = sí
value-off = no
scores-season = Temporada
scores-yours = Teves
scores-bests = Rècords
scores-unusual = Altres rècords
scores-latest = Últimes
scores-latest-cup = La teva última copa
scores-at = amb { $host }
season-title = Temporada { $number }, des del { $date }
season-empty = Encara no hi ha copes. Qui guanyi la primera s'endú la corona.
title-rejoin = Torna amb { $host }
title-rejoin-about = Torna a l'últim grup amb què vas jugar
