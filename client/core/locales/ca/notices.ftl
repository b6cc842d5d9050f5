## Why a connection ends

notice-shutdown =
    { $by ->
        [host] L'amfitrió ha aturat el servidor.
       *[other] El servidor s'ha tancat.
    }
notice-version =
    Aquest arcade fa servir la versió { $client } del protocol i el servidor, la { $server }. { $older ->
        [client] Actualitza el teu, o obre l'enllaç de l'amfitrió en un navegador.
       *[other] Demana a l'amfitrió que actualitzi, o obre el seu enllaç en un navegador.
    }
notice-malformed = El servidor no ha pogut llegir el que s'ha enviat ({ $cause }).
notice-too-fast = El servidor ha tallat la connexió: més de { $limit } missatges per segon.
notice-idle = El servidor ha tallat la connexió després de { $seconds } segons de silenci.
notice-replaced = T'has connectat des d'un altre lloc.
notice-bad-name = Un nom ocupa entre 1 i 16 columnes, sense caràcters de control.
notice-password-needed = Aquest servidor té contrasenya. Indica-la amb --password.
notice-wrong-password = La contrasenya no és correcta.
notice-too-many-guesses = Massa intents fallits. Espera { $seconds } s i torna-ho a provar.
notice-not-let-in = L'amfitrió no t'ha deixat entrar. Demana-li la invitació.
notice-too-many-knocks = Han trucat massa alhora. Prova-ho d'aquí a un minut, o demana la invitació a l'amfitrió.
notice-banned = L'amfitrió t'ha vetat en aquest servidor.
notice-expelled = L'amfitrió t'ha fet fora d'aquest servidor.
notice-server-full = El servidor és ple (límit de connexions: { $limit }). Prova-ho més tard.
notice-address-full = El servidor limita a { $limit } les connexions des d'una mateixa adreça.
notice-tls-required = Aquest servidor només accepta connexions xifrades. Treu ws:// de l'adreça.
notice-foreign-origin = Aquest servidor no accepta connexions des d'aquesta pàgina web. L'amfitrió pot indicar l'adreça de la seva pàgina amb --public-url, o permetre'n una altra amb --allow-origin.

## Why a request is refused

notice-unknown-game = No existeix el joc '{ $game }'. Els jocs són { $known }.
notice-unknown-option = { $game } no té l'opció '{ $option }'. Les opcions són { $known }.
notice-bad-option = { $option } no pot ser '{ $value }'; s'admet: { $allowed }
notice-no-such-room = No existeix la sala { $code }. Revisa el codi; potser ja ha tancat.
notice-room-full = La sala és plena: no queden places i hi ha { $limit } mirant.
notice-too-many-rooms = Ara no es poden crear més sales (el límit és { $limit }). Entra en alguna.
notice-no-other-match = No hi ha cap altra partida en joc.
notice-invite-needed = Aquest servidor demana una invitació amb el codi actual. Demana a l'amfitrió la invitació o l'enllaç.
notice-host-only = Això ho decideix l'amfitrió.
notice-not-leader = Només ho pot fer qui dirigeix la sala.
notice-not-now = Ara no es pot fer.
notice-no-free-seat = No hi ha cap plaça lliure.
notice-needs-players = Aquest joc necessita { $count } jugadors. Afegeix un bot o espera algú.
notice-no-pauses-left = No et queden pauses en aquesta partida.
notice-tournament-size = Un torneig necessita de { $min } a { $max } persones, amb plaça o a la cua.
notice-tournament-game = Un torneig necessita un joc d'un contra un.
notice-chat-too-long = Una línia de xat admet fins a { $limit } caràcters.
notice-chat-too-fast = A poc a poc: com a molt, { $limit } línies per minut.
notice-muted = L'amfitrió t'ha silenciat.
notice-kicked = Qui dirigeix la sala te n'ha fet fora.
notice-scores-unavailable =
    No es desen les puntuacions: { $cause ->
        [damaged] arcade.db està malmès.
        [newer] arcade.db és d'un arcade més nou.
        [locked] un altre programa ha bloquejat arcade.db.
        [full] el disc és ple.
        [read-only] arcade.db és només de lectura.
        [too-many] han arribat massa partides des d'una mateixa adreça.
       *[other] no es pot fer servir arcade.db.
    }

## What happened in a room

notice-joined = { $name } ha entrat
notice-left = { $name } ha marxat
notice-away = { $name } ha perdut la connexió
notice-back = { $name } ha tornat
notice-bot-took-over = { $name } ha marxat i un bot n'ocupa la plaça
notice-new-leader = { $name } ara dirigeix la sala
notice-match-ended = { $name } ha posat fi a la partida
notice-started-without = { $name } no hi era i es perd aquesta partida
notice-cup-ended = { $name } ha suspès la copa
notice-knocked = Has trucat a la porta. L'amfitrió veu el teu nom i et pot obrir entre partides. Amb la seva invitació no hauries d'esperar.
notice-host-left = { $name } ha deixat de fer d'amfitrió
notice-cup-full = Aquesta copa és plena, amb { $limit } persones. La mires, i jugues quan s'acabi.
notice-tournament-closed = No ets en aquest torneig: admet { $limit } persones, un cop cadascuna. Jugues quan s'acabi.
notice-room-failed = Una fallada del servidor ha tancat la sala.
notice-bad-teams = Amb { $seats } places no surten { $teams } equips. Les places poden ser: { $allowed }
notice-no-such-record = No hi ha ningú absent amb historial que es digui { $name }.
notice-new-season = { $name } ha començat una altra temporada
notice-claimed = { $name } ja ha jugat aquí. Es pregunta a l'amfitrió si ets tu.
notice-recognised = Hola de nou, { $name }! Ja tens el teu historial.
notice-not-recognised = L'amfitrió diu que no ets { $name }.
