## Invites

invite-anywhere = Amigos podem entrar de qualquer lugar:
invite-connecting = Conectando ao relay. O convite vem em seguida.
invite-copied = Convite copiado. Se não colar, este terminal não permite: selecione a linha.
invite-wrong-key = A chave desse convite está errada: uma letra mudou ou sumiu. Copie-o de novo.
invite-is-relay = Isso é o nome de um relay, e serve para o anfitrião. Peça o convite a ele.
# After a link, on its line.
link-internet = no navegador, de qualquer lugar
link-network = no navegador, nesta rede
link-machine = no navegador, neste computador
link-copied = Link copiado. Se não colar, este terminal não permite: selecione a linha.
code-too-large = Este código QR precisa de uma janela de { $width }x{ $height }.
hint-code = QR
hint-link = copiar link
hint-copy = copiar convite
hint-internet = pela internet
hint-hosting = quem pode entrar

## A host's relay

relay-unreachable = Não foi possível alcançar o relay. Tentando de novo.
relay-not-relay = Quem responde nesse endereço não é um relay do arcade. Tentando de novo.
relay-wrong-certificate = O relay tem outro certificado: peça o nome dele de novo. Tentando de novo.
relay-wrong-secret = O relay não aceita este segredo: peça o nome dele de novo. Tentando de novo.
relay-key-in-use = Outro servidor tem a chave deste. Apague host-key-1.json em um dos dois.
relay-full = O relay está cheio. Tentando de novo.

## The public relays

public-title = Amigos em qualquer lugar
public-about = Isto usa os relays públicos e gratuitos da n0, a empresa que faz o iroh. Um relay apresenta você a cada amigo, e leva a partida se não houver rota direta. Ele vê o seu endereço IP e os deles, as chaves, e quando e quanto se envia. Não pode ler a partida, os nomes nem o chat. Quem tem o convite pode saber o seu endereço IP.
public-once = Sim, desta vez
public-always = Sim, sempre que eu for anfitrião
public-not-now = Agora não
public-never = Não, e não ofereça mais
value-ask = perguntar
value-always = sempre
value-never = nunca

## The hosting menu

hosting-title = Quem pode entrar
hosting-title-about = Amigos em qualquer lugar, esta rede, ssh e senha
hosting-public = Relays públicos
hosting-public-about = De qualquer lugar, via n0. Ao desligar, sai quem entrou por aí
hosting-consent = Na próxima vez
hosting-consent-about = Se os relays públicos são oferecidos, usados ou não quando você hospeda
hosting-own = Seu próprio relay
hosting-own-about = De qualquer lugar, também por ssh. Ao desligar, sai quem entrou por aí
hosting-own-name = Qual relay
hosting-own-name-about = Fica guardado, e é usado sempre que você hospeda
hosting-announce = Mostrar nesta rede
hosting-announce-about = Outros nesta rede veem o seu nome, mas nenhuma sala nem segredo
hosting-ssh = Porta SSH
hosting-ssh-about = Quem não tem nada instalado joga por ssh
hosting-password = Senha
hosting-password-about = É pedida a quem chegar de agora em diante
hosting-guests = Convidados
hosting-guests-about = Quem já entrou e não precisa mais de convite
hosting-copy = Copiar o convite
hosting-copy-about = Põe na área de transferência a linha que os amigos colam
hosting-connecting = conectando
hosting-retrying = falhou, tentando de novo
ask-relay = Cole o nome que `arcade relay` mostrou, ou nada para esquecê-lo:
bad-relay = Esse não é o nome inteiro de um relay. É uma palavra que começa com relay://
ask-new-password = Uma senha para este servidor, ou nada para ficar sem:
password-too-long = Uma senha tem no máximo { $limit } bytes.

## The door

knock = { $name } ({ $address }) bate à porta
knock-by-relay = { $name } bate à porta, pelo relay
knocking = { $count } à porta
knock-let-in = { $name } entrou.
knock-sent-away = { $name } fica de fora.
hint-let-in = abrir
guests-forget = Esquecer { $name }
guests-forget-about = A pessoa sai, e precisa de convite ou de bater de novo
guests-forgotten = Você esqueceu { $name }. Se essa pessoa tem o seu convite, escolha também "Novo código" no menu da sala.
