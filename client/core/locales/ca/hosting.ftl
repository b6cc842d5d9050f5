## Invites

invite-connecting = Connectant. La invitació arriba de seguida.
invite-anywhere =
    { $means ->
        [link] Els amics poden obrir l'enllaç des de qualsevol lloc, o usar arcade join:
       *[command] Els amics poden entrar des de qualsevol lloc, si tenen arcade:
    }
invite-network =
    { $means ->
        [link] Els amics d'aquesta xarxa poden obrir l'enllaç, o usar arcade join:
       *[command] Poden entrar els amics d'aquesta xarxa:
    }
invite-if-open = Els amics poden entrar des de qualsevol lloc, si el port és obert:
invite-machine = Això només serveix en aquest ordinador:
invite-offline = Aquest ordinador no és a cap xarxa. Fins aleshores, això només serveix aquí:
invite-vpn = Això només serveix a la teva VPN. Per als altres, prem I o usa --public-url:
invite-container = Ningú de fora no arriba a l'adreça d'un contenidor. Prem I o usa --public-url:
invite-will-copy = L'enllaç es copiarà quan funcioni.
invite-host-key = La seva clau és { $fingerprint }
link-changed = L'enllaç ha canviat. Envia el nou als amics.
audience-anywhere = Des de qualsevol lloc
audience-if-open = Des de qualsevol lloc, si el port és obert
audience-network = En aquesta xarxa
audience-machine = En aquest ordinador
means-link = en un navegador o amb arcade join
means-command = amb arcade instal·lat
means-ssh = per ssh, amb el seu nom en lloc de NAME
invite-copied = Copiat. { $audience }. Si no s'enganxa, selecciona la línia.
invite-wrong-key = La clau d'aquesta invitació és incorrecta: hi falta o hi ha canviat una lletra. Torna-la a copiar.
invite-is-relay = Això és el nom d'un relé, i és per a l'amfitrió. Demana-li la invitació.
code-too-large = Aquest codi QR necessita una finestra de { $width }x{ $height }.
hint-code = QR
hint-copy = copia
hint-internet = per internet
hint-other-ways = altres maneres
hint-always = sí, sempre
hint-direct = ruta directa
hint-hosting = qui pot entrar

## A host's relay

relay-unreachable = No es pot arribar al relé.
relay-unknown-name = No s'ha trobat el nom del relé: comprova que tens connexió.
relay-tls = No s'ha pogut xifrar la connexió amb el relé ({ $detail }). Revisa el rellotge, i si aquesta xarxa inspecciona el trànsit.
relay-proxy = El proxy de HTTPS_PROXY no porta al relé ({ $detail }).
relay-refused = El relé rebutja aquest arcade ({ $detail }). Espera, o actualitza arcade.
relay-throttled = El relé ha rebut massa trucades d'aquesta adreça.
relay-slowing = El relé t'ha frenat. Qui no tingui ruta directa pot anar amb retard.
relay-aside = L'enllaç funciona, però potser sense ruta directa. U diu per què.
relays-gone = No s'arriba a cap relé públic. Comprova la connexió, o actualitza arcade.
relay-not-relay = A l'adreça del relé no respon cap relé d'arcade.
relay-wrong-certificate = El relé té un altre certificat: torna a demanar-ne el nom.
relay-wrong-secret = El relé no accepta el secret: torna a demanar-ne el nom.
relay-key-in-use = Un altre servidor té la clau d'aquest. Esborra host-key-1.json en un dels dos.
relay-full = El relé és ple.
trying-again = { $cause } Es continua provant.

## A host's tunnel

tunnel-contacting = Obtenint un enllaç, 1 de 4: contactant amb { $service }
tunnel-logging-in = Obtenint un enllaç, 2 de 4: entrant a { $service }
tunnel-naming = Obtenint un enllaç, 3 de 4: esperant-ne el nom a { $service }
tunnel-checking = Obtenint un enllaç, 4 de 4: obrint-lo a través de { $service }
tunnel-missing = { $service }: cloudflared no està instal·lat.
tunnel-unknown-name = No s'ha trobat { $service }. Comprova que tens connexió.
tunnel-down = No es pot arribar a { $service }: { $detail }
tunnel-slow = { $service } triga massa a respondre. Es continua provant.
tunnel-rate-limited = { $service } t'ha donat massa enllaços. Es reintenta d'aquí a cinc minuts.
tunnel-key-changed = La clau de { $service } ha canviat, i pot ser un impostor. Si ho esperaves, esborra la seva línia a { $detail }
tunnel-login-refused = { $service } no accepta cap de les teves claus. Afegeix aquesta al seu authorized_keys: { $detail }
tunnel-forward-refused = { $service } no reenvia el port, o ja està ocupat.
tunnel-no-link = { $service } no ha mostrat cap enllaç. Indica'n un amb --public-url.
tunnel-dead-link = L'enllaç de { $service } no porta aquí: { $detail }
tunnel-lost = S'ha perdut la connexió amb { $service }. Es continua provant.
tunnel-local = No es pot fer servir { $service }: { $detail }

## The question

anywhere-title = Amics a qualsevol lloc
anywhere-by-srv-us = El teu enllaç vindria de srv.us, un servei gratuït que porta una persona.
anywhere-by-both = El teu enllaç vindria de Cloudflare o, si falla, de srv.us, un servei gratuït que porta una persona.
anywhere-tunnel-sees = Veu la teva adreça IP i les dels amics. Pot llegir i canviar tot el que envien i reben els navegadors: l'enllaç, la partida, els noms, el xat i la contrasenya.
anywhere-relays-see = Els relés gratuïts de n0, que fa iroh, buscarien una ruta directa per als terminals. Veuen adreces IP, claus i quant s'envia, i no ho poden llegir.
anywhere-stun = Els navegadors buscarien una ruta directa amb { $server }, que només veu adreces IP.
anywhere-guests-see = Qui tingui l'enllaç pot saber la teva adreça IP.
anywhere-about-own = El teu enllaç vindria de { $names }, que has configurat tu. Veu la teva adreça IP i les dels amics, i pot llegir el que envien i reben els navegadors.
anywhere-nobody-else = No es contacta amb ningú més.
anywhere-once = Sí, aquesta vegada
anywhere-always = Sí, sempre que sigui amfitrió
anywhere-own = Sí
anywhere-name-own = Fes servir un relé o un servidor SSH propi
anywhere-change-own = Indica'n un altre, o oblida'l
anywhere-public = Mostra els serveis públics
anywhere-not-now = Ara no
anywhere-never = No, i no ho ofereixis més
ask-own = Enganxa el nom que ha mostrat `arcade relay`, o ssh://USER@HOST. S'usa sempre que ets amfitrió. En blanc, s'obliden tots dos:
bad-own = Això no comença per relay:// ni per ssh://USER@HOST
ask-direct = L'amfitrió fa servir els relés gratuïts de n0, que fa iroh, i poden trobar una ruta directa i més ràpida. n0 veuria la teva adreça IP i quant envies, i no ho pot llegir. L'amfitrió sabria la teva adreça IP. Vols fer-los servir?

## The hosting menu

hosting-title = Qui pot entrar
hosting-title-about = Amics a qualsevol lloc, aquesta xarxa, ssh i contrasenya
hosting-anywhere = Des de qualsevol lloc
hosting-anywhere-about = Un enllaç per a amics d'altres cases. En apagar-ho marxa qui hi ha entrat
hosting-announce = Mostra en aquesta xarxa
hosting-announce-about = Els altres d'aquesta xarxa veuen el teu nom, però cap sala ni secret
hosting-ssh = Porta SSH
hosting-ssh-about = Qui no tingui res instal·lat juga per ssh
hosting-password = Contrasenya
hosting-password-about = Es demana a qui arribi a partir d'ara
hosting-guests = Convidats
hosting-guests-about = Els qui ja han entrat i no necessiten invitació
hosting-connecting = connectant
hosting-retrying = ha fallat, es reintenta
bad-relay = No és el nom sencer d'un relé. És una paraula que comença per relay://
ask-new-password = Una contrasenya per a aquest servidor, o res per treure-la:
password-too-long = Una contrasenya té com a màxim { $limit } bytes.

## The door

knock = { $name } ({ $address }) truca
knock-by-relay = { $name } truca a través del relé
knocking = { $count } a la porta
knock-let-in = { $name } ha entrat.
knock-sent-away = { $name } es queda fora.
hint-let-in = obrir
guests-forget = Oblidar { $name }
guests-forget-about = Se l'acomiada, i haurà de trucar o dur invitació
guests-forgotten = Has oblidat { $name }. Si té la teva invitació, tria també «Codi nou» al menú de la sala.
claim = { $name } diu que és { $record }. Ho és?
claim-granted = { $name } ha recuperat el seu historial.
claim-refused = L'historial de { $name } queda com estava.
