## Why a connection ends

notice-shutdown =
    { $by ->
        [host] El anfitrión ha parado el servidor.
       *[other] El servidor se ha cerrado.
    }
notice-version =
    Este arcade usa la versión { $client } del protocolo y el servidor, la { $server }. { $older ->
        [client] Actualiza el tuyo, o abre el enlace del anfitrión en un navegador.
       *[other] Pide al anfitrión que actualice, o abre su enlace en un navegador.
    }
notice-malformed = El servidor no pudo leer lo enviado ({ $cause }).
notice-too-fast = El servidor cortó la conexión: más de { $limit } mensajes por segundo.
notice-idle = El servidor cortó la conexión tras { $seconds } segundos de silencio.
notice-replaced = Te has conectado desde otro sitio.
notice-bad-name = Un nombre ocupa de 1 a 16 columnas, sin caracteres de control.
notice-password-needed = Este servidor tiene contraseña. Indícala con --password.
notice-wrong-password = La contraseña no es correcta.
notice-too-many-guesses = Demasiados intentos fallidos. Espera { $seconds } s y vuelve a probar.
notice-not-let-in = El anfitrión no te ha dejado entrar. Pídele su invitación.
notice-too-many-knocks = Han llamado demasiados a la vez. Prueba en un minuto, o pide la invitación al anfitrión.
notice-banned = El anfitrión te ha vetado en este servidor.
notice-expelled = El anfitrión te ha echado de este servidor.
notice-server-full = El servidor está lleno (límite de conexiones: { $limit }). Prueba más tarde.
notice-address-full = El servidor limita a { $limit } las conexiones desde una misma dirección.
notice-tls-required = Este servidor solo acepta conexiones cifradas. Quita ws:// de la dirección.
notice-foreign-origin = Este servidor no acepta conexiones desde esa página web. El anfitrión puede indicar la dirección de su propia página con --public-url, o permitir otra con --allow-origin.

## Why a request is refused

notice-unknown-game = No existe el juego '{ $game }'. Los juegos son { $known }.
notice-unknown-option = { $game } no tiene la opción '{ $option }'. Sus opciones son { $known }.
notice-bad-option = { $option } no puede ser '{ $value }'; se admite: { $allowed }
notice-no-such-room = No existe la sala { $code }. Revisa el código; puede que haya cerrado.
notice-room-full = Esa sala está llena: no quedan plazas y hay { $limit } mirando.
notice-too-many-rooms = Ahora no se pueden crear más salas (el límite es { $limit }). Entra en una.
notice-no-other-match = No hay otra partida en juego.
notice-invite-needed = Este servidor pide una invitación con su código actual. Pide al anfitrión su invitación o su enlace.
notice-host-only = Eso lo decide el anfitrión.
notice-not-leader = Solo puede hacerlo quien dirige la sala.
notice-not-now = Ahora no se puede hacer eso.
notice-no-free-seat = No hay plazas libres.
notice-needs-players = Este juego necesita { $count } jugadores. Añade un bot o espera a alguien.
notice-no-pauses-left = No te quedan pausas en esta partida.
notice-tournament-size = Un torneo necesita de { $min } a { $max } personas, con plaza o en la cola.
notice-tournament-game = Un torneo necesita un juego de uno contra uno.
notice-chat-too-long = Una línea de chat admite hasta { $limit } caracteres.
notice-chat-too-fast = Más despacio: como mucho, { $limit } líneas por minuto.
notice-muted = El anfitrión te ha silenciado.
notice-kicked = Quien dirige la sala te ha echado de ella.
notice-scores-unavailable =
    No se guardan las puntuaciones: { $cause ->
        [damaged] arcade.db está dañado.
        [newer] arcade.db es de un arcade más nuevo.
        [locked] otro programa ha bloqueado arcade.db.
        [full] el disco está lleno.
        [read-only] arcade.db es de solo lectura.
        [too-many] han llegado demasiadas partidas desde una misma dirección.
       *[other] no se puede usar arcade.db.
    }

## What happened in a room

notice-joined = { $name } ha entrado
notice-left = { $name } se ha ido
notice-away = { $name } ha perdido la conexión
notice-back = { $name } ha vuelto
notice-bot-took-over = { $name } se ha ido y un bot ocupa su plaza
notice-new-leader = { $name } dirige ahora la sala
notice-match-ended = { $name } ha puesto fin a la partida
notice-started-without = { $name } no estaba y se pierde esta partida
notice-cup-ended = { $name } ha suspendido la copa
notice-knocked = Has llamado a la puerta. El anfitrión ve tu nombre y puede abrirte entre partidas. Con su invitación no tendrías que esperar.
notice-host-left = { $name } ha dejado de ser anfitrión
notice-cup-full = Esta copa está llena, con { $limit } personas. La ves, y juegas cuando termine.
notice-tournament-closed = No estás en este torneo: admite a { $limit } personas, una vez cada una. Juegas cuando termine.
notice-room-failed = Un fallo del servidor ha cerrado la sala.
notice-bad-teams = Con { $seats } plazas no salen { $teams } equipos. Las plazas pueden ser: { $allowed }
notice-no-such-record = No hay nadie ausente con historial que se llame { $name }.
notice-new-season = { $name } ha empezado otra temporada
notice-claimed = { $name } ya ha jugado aquí. Se le pregunta al anfitrión si eres tú.
notice-recognised = ¡Hola de nuevo, { $name }! Ya tienes tu historial.
notice-not-recognised = El anfitrión dice que no eres { $name }.
