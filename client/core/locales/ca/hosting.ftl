## Invites

invite-anywhere = Els amics poden entrar des de qualsevol lloc:
invite-connecting = Connectant amb el relé. La invitació arriba de seguida.
invite-copied = Invitació copiada. Si no s'enganxa, el terminal no ho permet: selecciona-la.
invite-wrong-key = La clau d'aquesta invitació és incorrecta: hi falta o hi ha canviat una lletra. Torna-la a copiar.
invite-is-relay = Això és el nom d'un relé, i és per a l'amfitrió. Demana-li la invitació.
# After a link, on its line.
link-internet = en un navegador, des de qualsevol lloc
link-network = en un navegador d'aquesta xarxa
link-machine = en un navegador d'aquest ordinador
link-copied = Enllaç copiat. Si no s'enganxa, el terminal no ho permet: selecciona'l.
code-too-large = Aquest codi QR necessita una finestra de { $width }x{ $height }.
hint-code = QR
hint-link = copia l'enllaç
hint-copy = copia la línia
hint-internet = per internet
hint-hosting = qui pot entrar

## A host's relay

relay-unreachable = No es pot arribar al relé. Es continua provant.
relay-not-relay = A l'adreça del relé no respon cap relé d'arcade. Es continua provant.
relay-wrong-certificate = El relé té un altre certificat: torna a demanar-ne el nom. Es continua provant.
relay-wrong-secret = El relé no accepta el secret: torna a demanar-ne el nom. Es continua provant.
relay-key-in-use = Un altre servidor té la clau d'aquest. Esborra host-key-1.json en un dels dos.
relay-full = El relé és ple. Es continua provant.

## The public relays

public-title = Amics a qualsevol lloc
public-about = Això fa servir els relés públics i gratuïts de n0, l'empresa que fa iroh. Un relé et presenta cada amic, i porta la partida si no hi ha ruta directa. Veu la teva adreça IP i les seves, les claus, i quan i quant s'envia. No pot llegir la partida, els noms ni el xat. Qui tingui la invitació pot saber la teva adreça IP.
public-once = Sí, aquesta vegada
public-always = Sí, sempre que sigui amfitrió
public-not-now = Ara no
public-never = No, i no ho ofereixis més
value-ask = pregunta
value-always = sempre
value-never = mai

## The hosting menu

hosting-title = Qui pot entrar
hosting-title-about = Amics a qualsevol lloc, aquesta xarxa, ssh i contrasenya
hosting-public = Relés públics
hosting-public-about = Des de qualsevol lloc, via n0. En apagar-ho marxa qui hi ha entrat
hosting-consent = La pròxima vegada
hosting-consent-about = Si els relés públics s'ofereixen, s'usen o no quan ets amfitrió
hosting-own = El teu relé
hosting-own-about = Des de qualsevol lloc, també per ssh. En apagar-ho marxa qui hi ha entrat
hosting-own-name = Quin relé
hosting-own-name-about = Es recorda, i s'usa sempre que ets amfitrió
hosting-announce = Mostra en aquesta xarxa
hosting-announce-about = Els altres d'aquesta xarxa veuen el teu nom, però cap sala ni secret
hosting-ssh = Porta SSH
hosting-ssh-about = Qui no tingui res instal·lat juga per ssh
hosting-password = Contrasenya
hosting-password-about = Es demana a qui arribi a partir d'ara
hosting-guests = Convidats
hosting-guests-about = Els qui ja han entrat i no necessiten invitació
hosting-copy = Copia la invitació
hosting-copy-about = Posa al porta-retalls la línia que enganxen els amics
hosting-connecting = connectant
hosting-retrying = ha fallat, es reintenta
ask-relay = Enganxa el nom que ha mostrat `arcade relay`, o res per oblidar-lo:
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
