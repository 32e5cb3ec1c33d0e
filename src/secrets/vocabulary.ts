import { wordList } from "../core/text.js";

/**
 * What a word says of a value near it. A `secret` word names one, and an `access` word is only often near one. A
 * `personal` word is about someone's money or papers. An `id` word names what is no secret, and a `thing` has ids.
 */
export type Tell = "secret" | "access" | "personal" | "id" | "thing";

/** Each is a whole word, or with `*` a part of one. A plural counts too. */
const WORDS: Record<Tell, string> = {
  secret: `*passw* pass passphrase passcode passkey *pswd* *pwd pw psk sshpass chpasswd assword *secret* token (?!mon|tur|don|hoc|joc|whis|hot|site|pub|sort|cache)*key
    auth authori[sz]ation authenticat* oauth cred credential bearer cookie session *sessionid *sessid hmac* [th]?otp 2fa mfa salt pepper
    *login logon signin unlock* fernet wallet private confidential vault keychain keystore sudo superuser rtmp* srt
    webhook magic reset recover* bitlocker anyone decrypt* unattended subscribe ical appid
    *kennwort *passwort *schlüssel geheim* zugang* anmeld* wachtwoord sleutel inlog* contraseña clave llave secreto senha
    chave segredo passe mdp clé jeton chiave segreto hasło klucz lösenord* nyckel passord adgangskode kodeord salasana* avain
    heslo jelszó parol[ae] şifre* sandi парол* ключ* секрет* токен* логин* κωδικ*`,
  access: `admin administrator root user userlist gateway username useradd master access grant api client sdk service setup init
    configure connect connection bind dsn authori[sz]e* jwt sign signed verifier signer signing *crypt* cipher aes seed factor
    sensitive privacy ssh *ftp smtp imap ldap radius snmp community vpn wifi wireless alarm wpa* ssid rdp vnc mqtt database db *sql* hook integration invit* bypass
    override *protect* security licen[cs]e activat* enrol* pairing provision* join rotate* revoke* opens enter share forward holder subscription header
    usuario firma identifiant benutzer*`,
  personal: `card cc pan visa mastercard maestro amex debit credit ebt cvv expiry exp cardholder swipe track[12] iban bic account acct bank*
    savings checking ach remit* routing pay paid payee payout salary wage payroll pension refund* beneficiary passport national citizen* voter taxpayer tax resident*
    permit identity ssn kyc reimburs* nid nik aadhaar insur* policy* patient member employee staff driver seafarer passenger
    student applicant claimant veteran benefit medic* health donor guest
    *konto* konta *karte rekening* cuenta tarjeta clabe cbu cvu conta cartão compte carte rib conto carta hesab* сч[её]т* карт*`,
  id: `id [gu]u?id [ok]id ulid ksuid cuid (?:client|tenant|org|device|account|project|object|query|run|fit|msg|.*user|um|to|na)n?o?id ident identifier ref reference
    référence referencia *nr *nummer number numéro número numero no sn serial *hash *digest *checksum (?:md5|sha.*)sum
    sha sha[0-9]* md5 crc* blake* h1 etag integrity signature *fingerprint thumbprint commit revision rev changeset build version
    tag trace traceparent span correlation ray nonce challenge boundary cursor barcode gtin ean upc sku sscc *ccid imei *eui
    epc transponder accession sitekey gclid fbclid vin lei isin uti mic polyline prev parent rid sourcedoc webmap isbn doi arn urn folio slug permalink verification tx txn txid alphabet charset chars characters digits
    public pub pubkey publishable`,
  thing: `order tracking trk parcel shipment consignment waybill pallet carrier ups usps dhl fedex booking reservation
    invoice receipt transaction payment charge settlement ticket case incident event evt request req message queued job task
    run batch snapshot image container volume layer blob tree merge merged revert rollback bisect branch head git
    release artifact artefact object record row item product variant price plan asset part model lot specimen tube
    document doc folder sheet spreadsheet workbook drive playlist video channel template calendar thread board ami
    instance node peer boot contract block certificate cert cache manifest pinned recipient checkout tenant organi[sz]ation workspace project campaign warehouse zone wire plate envelope chassis survey page match trade dataset proposal ipfs advisory design track album recording place status img iiif picture photo media badge
    *sendung* *bestell* auftrag* *rechnung* beleg* suivi commande facture colis pedido factura envío`,
};
/** Scripts that have no spaces, or that join small words to the next. */
const UNSPACED: [Tell, RegExp][] = [
  [
    "secret",
    /パスワード|暗証|認証|秘密|キー|トークン|ログイン|密[码碼钥鑰]|口令|令牌|登[录錄]|비밀|암호|토큰|로그인|مرور|سري|סיסמ|पासवर्ड|รหัสผ่าน/,
  ],
  ["personal", /身份[证證]|[银銀]行|卡|[账帳][号號户]|口座|カード|マイナンバー|계좌|카드|주민|هوية|حساب/],
  ["thing", /番号|[单编單編][号號]|序列|번호/],
];

const PATTERNS = Object.entries(WORDS).map(([tell, words]): [Tell, RegExp] => [
  tell as Tell,
  new RegExp(
    `^(?:${wordList(words)
      .join("|")
      .replace(/(?<![.\]])\*/g, ".*")})s?$`,
  ),
]);
const MOST_REMEMBERED = 10_000;
const tells = new Map<string, Tell | undefined>();

/** `word` is in small letters. */
export function tellOf(word: string): Tell | undefined {
  if (tells.has(word)) return tells.get(word);
  if (tells.size >= MOST_REMEMBERED) tells.clear();
  const [tell] = [...PATTERNS, ...UNSPACED].find(([, pattern]) => pattern.test(word)) ?? [];
  // A copy, since a slice would keep its whole text alive.
  tells.set(Buffer.from(word).toString(), tell);
  return tell;
}
