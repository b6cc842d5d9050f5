## Why a server could not be reached

dial-unknown-name = No se puede conectar con { $address }: no se encontró el nombre { $detail }. Revisa que esté bien escrito y que tengas conexión.
dial-unreachable = No se puede conectar con { $address }: { $detail }. Revisa que tengas conexión.
dial-local-network = No se puede llegar a { $address }. Si ese equipo no está apagado, macOS lo bloquea: activa tu terminal en Ajustes del Sistema, Privacidad y seguridad, Red local.
dial-timed-out = Se agotó el tiempo al conectar con { $address }. Revisa la dirección y que el cortafuegos y el router del anfitrión dejen pasar ese puerto.
dial-refused = { $address } rechazó la conexión. Revisa el puerto y que el anfitrión tenga en marcha `arcade host` o `arcade serve`.
dial-only-this-machine = Esa dirección es la de este equipo; para jugar con un amigo, usa la invitación de su pantalla.
dial-only-that-network = Esa dirección solo sirve en la red del anfitrión; desde fuera, pide al anfitrión que pulse I para tener una invitación que sirva en cualquier sitio.
dial-silent = { $address } aceptó la conexión, pero no respondió. Está colgado o no es un servidor de arcade; revisa el puerto.
dial-dropped = { $address } cerró la conexión sin decir nada. Está ocupado o no es un servidor de arcade; revisa el puerto y vuelve a intentarlo.
dial-no-tls = { $address } no es un servidor de arcade: no habla TLS. Revisa el puerto. Para un proxy sin cifrado, usa ws://{ $address }
dial-not-arcade = { $address } respondió, pero no es un servidor de arcade. Revisa la dirección y el puerto.
dial-web-server = { $address } es un servidor web o un proxy, y ahí no responde arcade (HTTP { $detail }). Revisa el puerto y la ruta. Si es el enlace de un anfitrión, quizá paró, o tiene otro.
dial-nothing-behind = El proxy o túnel de { $address } no tiene detrás ningún servidor de arcade (HTTP { $detail }). Quizá el anfitrión paró, o tiene otro enlace: pregúntale.
dial-blocked = Un proxy o filtro no dejó pasar la llamada a { $address } (HTTP { $detail }). Abre el enlace en un navegador para ver qué pide.
dial-busy = El proxy o túnel de { $address } tiene demasiadas llamadas (HTTP 429). Inténtalo en un rato.

## Certificates

dial-not-invited = El certificado de { $address } no es el de la invitación, así que puede ser otro servidor. Pide otra invitación al anfitrión.
dial-changed = El certificado de { $address } ha cambiado desde tu última visita. Puede que el anfitrión haya reinstalado o que alguien lo esté suplantando. Entra con una invitación nueva del anfitrión, o borra { $detail } para confiar de todos modos.
dial-newer-pin = Un arcade más nuevo guardó el certificado de { $address } en un formato que este no puede leer. Actualiza arcade o entra con una invitación del anfitrión. El archivo es { $detail }.
dial-damaged-pin = El archivo que guarda el certificado de { $address } está dañado, así que no se puede comprobar el servidor. Entra con una invitación del anfitrión, o borra { $detail } para volver a confiar en él.
profile-unreadable = Los servidores pueden tomarte por alguien nuevo: { $file } está dañado o es de un arcade más nuevo. Restáuralo o actualiza para recuperar tu historial, o bórralo.
dial-untrusted = El certificado de { $address } no es de confianza ({ $detail }). Si lo creó el propio servidor, quita wss:// o usa la invitación del anfitrión.

## This machine

dial-cannot-host = No se puede abrir el servidor: { $cause }
terminal-needed = Este comando dibuja una pantalla, así que su entrada y su salida deben ser una terminal. Para scripts tienes `arcade rooms`, `arcade scores` y `arcade life`.
suspended-host = Tus invitados esperan hasta que escribas fg, o bg para seguir sirviendo.
terminal-failed = No se puede usar esta terminal: { $cause }

## The SSH door

ssh-password = Contraseña de este arcade:
ssh-only-the-game = Este servidor solo ejecuta el juego. Entra sin comando, o con el código de una sala, como K7QM2X.
ssh-way-back = No tienes clave SSH. Para volver como tú, añade al final de tu comando ssh -t: { $code }
ssh-bad-way-back = { $code } no es un código de este servidor. Cópialo otra vez, o quítalo para entrar como alguien nuevo.
ssh-terminal-needed = El juego necesita una terminal. Usa ssh -t.

## Through a relay. $address is the relay's.

connecting-by-relay = Buscando al anfitrión por el relé de { $address }...
dial-relay-unreachable = No se puede llegar al relé de { $address }. Comprueba tu conexión, pide otra invitación al anfitrión, o actualiza arcade.
dial-relay-failed = No se puede llegar a { $address }. { $detail }
dial-relay-full = El relé de { $address } está lleno. Prueba dentro de un rato.
dial-not-relay = Lo que responde en { $address } no es un relé de arcade. Vuelve a pedir la invitación al anfitrión.
dial-host-offline = El anfitrión no está conectado: el relé de { $address } responde, pero no lo encuentra. Pídele que abra arcade, y prueba la misma invitación.
dial-wrong-key = Clave incorrecta: la de la invitación no es de ningún anfitrión en { $address }. Pide una invitación nueva.

## The LAN

nearby = { $count ->
    [0] Buscando partidas en esta red...
   *[other] En esta red:
}
dial-wrong-clock = El reloj de este equipo marca una fecha anterior a 1970. Ponlo en hora y vuelve a intentarlo.
other-server = En esta dirección hay otro servidor que la última vez. Aquí eres nuevo.
ending-other-server = Otro servidor ha ocupado esta dirección, y no se le ha enviado nada. Pide la invitación a tu anfitrión.
