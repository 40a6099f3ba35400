import { host } from "../../../host/calls.ts";

const encode = (bytes: ArrayBuffer | null): string =>
  btoa(String.fromCharCode(...new Uint8Array(bytes ?? [])));
const decode = (text: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
const random = (): Uint8Array<ArrayBuffer> => crypto.getRandomValues(new Uint8Array(32));

/** ES256 and RS256. */
const algorithms = [-7, -257];

/** WebAuthn takes no IP address for a site. */
export const passkeysWork =
  "PublicKeyCredential" in window && !/^[\d.]+$|:/.test(location.hostname);

export async function addPasskey(): Promise<void> {
  const { rawId, response } = (await navigator.credentials.create({
    publicKey: {
      rp: { name: "Bosun" },
      user: { id: random(), name: "Bosun", displayName: "Bosun" },
      challenge: random(),
      pubKeyCredParams: algorithms.map((alg) => ({ type: "public-key", alg })),
      authenticatorSelection: { userVerification: "required" },
    },
  })) as PublicKeyCredential;
  const publicKey = encode((response as AuthenticatorAttestationResponse).getPublicKey());
  const passkey = { id: encode(rawId), publicKey, host: location.hostname };
  await host.call("browsing.setPasskey", { passkey });
}

export async function unlockWithPasskey(): Promise<void> {
  const { challenge, passkey } = await host.call("browsing.challenge", {});
  const credential = (await navigator.credentials.get({
    publicKey: {
      challenge: decode(challenge),
      allowCredentials: [{ type: "public-key", id: decode(passkey) }],
      userVerification: "required",
    },
  })) as PublicKeyCredential;
  const response = credential.response as AuthenticatorAssertionResponse;
  await host.call("browsing.unlock", {
    clientData: encode(response.clientDataJSON),
    authenticatorData: encode(response.authenticatorData),
    signature: encode(response.signature),
  });
}
