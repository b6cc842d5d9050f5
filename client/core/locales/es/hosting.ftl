## Invites

invite-connecting = Conectando. La invitación llega enseguida.
invite-anywhere =
    { $means ->
        [link] Tus amigos pueden abrir este enlace desde cualquier sitio, o usar arcade join:
       *[command] Tus amigos pueden entrar desde cualquier sitio, si tienen arcade:
    }
invite-network =
    { $means ->
        [link] Tus amigos pueden abrir este enlace desde esta red, o usar arcade join:
       *[command] Tus amigos pueden entrar desde esta red:
    }
invite-if-open = Tus amigos pueden entrar desde cualquier sitio, si el puerto está abierto:
invite-machine = Esto solo sirve en este equipo:
invite-offline = Este equipo no está en ninguna red. Hasta entonces, esto solo sirve aquí:
invite-vpn = Esto solo sirve en tu VPN. Para los demás, pulsa I o usa --public-url:
invite-container = Nadie de fuera llega a la dirección de un contenedor. Pulsa I o usa --public-url:
invite-will-copy = El enlace se copiará en cuanto funcione.
invite-host-key = Su clave es { $fingerprint }
link-changed = El enlace ha cambiado. Envía el nuevo a tus amigos.
audience-anywhere = Desde cualquier sitio
audience-if-open = Desde cualquier sitio, si el puerto está abierto
audience-network = En esta red
audience-machine = En este equipo
means-link = en un navegador o con arcade join
means-command = con arcade instalado
means-ssh = por ssh, con su nombre en lugar de NAME
invite-copied = Copiado. { $audience }. Si no se pega, selecciona la línea.
invite-wrong-key = La clave de esa invitación está mal: le falta o le cambió una letra. Cópiala otra vez.
invite-is-relay = Eso es el nombre de un relé, y es para el anfitrión. Pídele su invitación.
code-too-large = Este código QR necesita una ventana de { $width }x{ $height }.
hint-code = QR
hint-copy = copiar
hint-internet = por internet
hint-other-ways = otras formas
hint-always = sí, siempre
hint-direct = ruta directa
hint-hosting = quién puede entrar

## A host's relay

relay-unreachable = No se puede llegar al relé.
relay-unknown-name = No se encontró el nombre del relé: comprueba que tienes conexión.
relay-tls = No se pudo cifrar la conexión con el relé ({ $detail }). Revisa el reloj, y si esta red inspecciona el tráfico.
relay-proxy = El proxy de HTTPS_PROXY no lleva al relé ({ $detail }).
relay-refused = El relé rechaza este arcade ({ $detail }). Espera, o actualiza arcade.
relay-throttled = El relé ha recibido demasiadas llamadas de esta dirección.
relay-slowing = El relé te ha frenado. Quien no tenga ruta directa puede ir con retraso.
relay-aside = El enlace funciona, pero quizá sin ruta directa. U dice por qué.
relays-gone = No se llega a ningún relé público. Comprueba tu conexión, o actualiza arcade.
relay-not-relay = En la dirección del relé no responde un relé de arcade.
relay-wrong-certificate = El relé tiene otro certificado: vuelve a pedir su nombre.
relay-wrong-secret = El relé no acepta este secreto: vuelve a pedir su nombre.
relay-key-in-use = Otro servidor tiene la clave de este. Borra host-key-1.json en uno de los dos.
relay-full = El relé está lleno.
trying-again = { $cause } Se sigue intentando.

## A host's tunnel

tunnel-contacting = Obteniendo un enlace, 1 de 4: contactando con { $service }
tunnel-logging-in = Obteniendo un enlace, 2 de 4: entrando en { $service }
tunnel-naming = Obteniendo un enlace, 3 de 4: esperando su nombre en { $service }
tunnel-checking = Obteniendo un enlace, 4 de 4: abriéndolo a través de { $service }
tunnel-missing = { $service }: cloudflared no está instalado.
tunnel-unknown-name = No se encontró { $service }. Comprueba que tienes conexión.
tunnel-down = No se puede llegar a { $service }: { $detail }
tunnel-slow = { $service } tarda demasiado en responder. Se sigue intentando.
tunnel-rate-limited = { $service } te ha dado demasiados enlaces. Se reintenta en cinco minutos.
tunnel-key-changed = La clave de { $service } ha cambiado, y puede ser un impostor. Si lo esperabas, borra su línea en { $detail }
tunnel-login-refused = { $service } no acepta ninguna de tus claves. Añade esta a su authorized_keys: { $detail }
tunnel-forward-refused = { $service } no reenvía el puerto, o ya está ocupado.
tunnel-no-link = { $service } no mostró ningún enlace. Indica uno con --public-url.
tunnel-dead-link = El enlace de { $service } no lleva aquí: { $detail }
tunnel-lost = Se perdió la conexión con { $service }. Se sigue intentando.
tunnel-local = No se puede usar { $service }: { $detail }

## The question

anywhere-title = Amigos en cualquier sitio
anywhere-by-srv-us = Tu enlace vendría de srv.us, un servicio gratuito que lleva una persona.
anywhere-by-both = Tu enlace vendría de Cloudflare o, si falla, de srv.us, un servicio gratuito que lleva una persona.
anywhere-tunnel-sees = Ve tu dirección IP y las de tus amigos. Puede leer y cambiar todo lo que envían y reciben los navegadores: el enlace, la partida, los nombres, el chat y la contraseña.
anywhere-relays-see = Los relés gratuitos de n0, que hace iroh, buscarían una ruta directa para las terminales. Ven direcciones IP, claves y cuánto se envía, y no pueden leerlo.
anywhere-stun = Los navegadores buscarían una ruta directa con { $server }, que solo ve direcciones IP.
anywhere-guests-see = Quien tenga el enlace puede saber tu dirección IP.
anywhere-about-own = Tu enlace vendría de { $names }, que has configurado tú. Ve tu dirección IP y las de tus amigos, y puede leer lo que envían y reciben los navegadores.
anywhere-nobody-else = No se contacta con nadie más.
anywhere-once = Sí, esta vez
anywhere-always = Sí, siempre que sea anfitrión
anywhere-own = Sí
anywhere-name-own = Usar un relé o un servidor SSH propio
anywhere-change-own = Indicar otro, u olvidarlo
anywhere-public = Ver los servicios públicos
anywhere-not-now = Ahora no
anywhere-never = No, y no lo ofrezcas más
ask-own = Pega el nombre que mostró `arcade relay`, o ssh://USER@HOST. Se usa siempre que eres anfitrión. En blanco, se olvidan ambos:
bad-own = Eso no empieza por relay:// ni por ssh://USER@HOST
ask-direct = Tu anfitrión usa los relés gratuitos de n0, que hace iroh, y pueden encontrar una ruta directa y más rápida. n0 vería tu dirección IP y cuánto envías, y no puede leerlo. Tu anfitrión sabría tu dirección IP. ¿Usarlos?

## The hosting menu

hosting-title = Quién puede entrar
hosting-title-about = Amigos en cualquier sitio, esta red, ssh y contraseña
hosting-anywhere = Desde cualquier sitio
hosting-anywhere-about = Un enlace para amigos en otras casas. Al apagarlo se va quien entró por ahí
hosting-announce = Mostrar en esta red
hosting-announce-about = Otros en esta red ven tu nombre, pero ninguna sala ni secreto
hosting-ssh = Puerta SSH
hosting-ssh-about = Quien no tenga nada instalado juega por ssh
hosting-password = Contraseña
hosting-password-about = Se pide a quien llegue a partir de ahora
hosting-guests = Invitados
hosting-guests-about = Quienes ya han entrado y no necesitan invitación
hosting-connecting = conectando
hosting-retrying = falló, reintentando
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
claim = { $name } dice que es { $record }. ¿Lo es?
claim-granted = { $name } ha recuperado su historial.
claim-refused = El historial de { $name } queda como está.
