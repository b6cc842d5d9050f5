## Invites

invite-anywhere = Tus amigos pueden entrar desde cualquier sitio:
invite-connecting = Conectando con el relé. La invitación llega enseguida.
invite-copied = Invitación copiada. Si no se pega, esta terminal lo impide: selecciónala.
invite-wrong-key = La clave de esa invitación está mal: le falta o le cambió una letra. Cópiala otra vez.
invite-is-relay = Eso es el nombre de un relé, y es para el anfitrión. Pídele su invitación.
# After a link, on its line.
link-internet = en un navegador, desde cualquier sitio
link-network = en un navegador de esta red
link-machine = en un navegador de este equipo
link-copied = Enlace copiado. Si no se pega, esta terminal lo impide: selecciónalo.
code-too-large = Este código QR necesita una ventana de { $width }x{ $height }.
hint-code = QR
hint-link = copiar enlace
hint-copy = copiar línea
hint-internet = por internet
hint-hosting = quién puede entrar

## A host's relay

relay-unreachable = No se puede llegar al relé. Se sigue intentando.
relay-not-relay = En la dirección del relé no responde un relé de arcade. Se sigue intentando.
relay-wrong-certificate = El relé tiene otro certificado: vuelve a pedir su nombre. Se sigue intentando.
relay-wrong-secret = El relé no acepta este secreto: vuelve a pedir su nombre. Se sigue intentando.
relay-key-in-use = Otro servidor tiene la clave de este. Borra host-key-1.json en uno de los dos.
relay-full = El relé está lleno. Se sigue intentando.

## The public relays

public-title = Amigos en cualquier sitio
public-about = Esto usa los relés públicos y gratuitos de n0, la empresa que hace iroh. Un relé te presenta a cada amigo, y lleva la partida si no hay ruta directa. Ve tu dirección IP y las suyas, las claves, y cuándo y cuánto se envía. No puede leer la partida, los nombres ni el chat. Quien tenga la invitación puede saber tu dirección IP.
public-once = Sí, esta vez
public-always = Sí, siempre que sea anfitrión
public-not-now = Ahora no
public-never = No, y no lo ofrezcas más
value-ask = preguntar
value-always = siempre
value-never = nunca

## The hosting menu

hosting-title = Quién puede entrar
hosting-title-about = Amigos en cualquier sitio, esta red, ssh y contraseña
hosting-public = Relés públicos
hosting-public-about = Desde cualquier sitio, vía n0. Al apagarlo se va quien entró por ahí
hosting-consent = La próxima vez
hosting-consent-about = Si los relés públicos se ofrecen, se usan o no cuando eres anfitrión
hosting-own = Tu propio relé
hosting-own-about = Desde cualquier sitio, también por ssh. Al apagarlo se va quien entró por ahí
hosting-own-name = Qué relé
hosting-own-name-about = Se recuerda, y se usa siempre que eres anfitrión
hosting-announce = Mostrar en esta red
hosting-announce-about = Otros en esta red ven tu nombre, pero ninguna sala ni secreto
hosting-ssh = Puerta SSH
hosting-ssh-about = Quien no tenga nada instalado juega por ssh
hosting-password = Contraseña
hosting-password-about = Se pide a quien llegue a partir de ahora
hosting-guests = Invitados
hosting-guests-about = Quienes ya han entrado y no necesitan invitación
hosting-copy = Copiar la invitación
hosting-copy-about = Pone en el portapapeles la línea que pegan tus amigos
hosting-connecting = conectando
hosting-retrying = falló, reintentando
ask-relay = Pega el nombre que mostró `arcade relay`, o nada para olvidarlo:
bad-relay = Ese no es el nombre entero de un relé. Es una palabra que empieza por relay://
ask-new-password = Una contraseña para este servidor, o nada para quitarla:
password-too-long = Una contraseña tiene como mucho { $limit } bytes.

## The door

knock = { $name } ({ $address }) llama
knock-by-relay = { $name } llama a través del relé
knocking = { $count } en la puerta
knock-let-in = { $name } ha entrado.
knock-sent-away = { $name } se queda fuera.
hint-let-in = abrir
guests-forget = Olvidar a { $name }
guests-forget-about = Se le despide, y tendrá que llamar o traer invitación
guests-forgotten = Has olvidado a { $name }. Si tiene tu invitación, elige también «Nuevo código» en el menú de la sala.
