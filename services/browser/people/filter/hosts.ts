import type { BrowsingSettings } from "#contracts/browsing.ts";

// Bosun's own short lists of the largest networks. They are taken from no published filter list.

const words = (text: string): string[] => text.trim().split(/\s+/);

const advertising = words(`
  2mdn.net 33across.com 3lift.com adform.net adnxs.com adroll.com adsafeprotected.com adsrvr.org
  adservice.google.com adsterra.com advertising.com amazon-adsystem.com bidswitch.net
  buysellads.com carbonads.com casalemedia.com contextweb.com cpro.baidu.com criteo.com criteo.net
  doubleclick.net doubleverify.com exoclick.com flashtalking.com googleadservices.com
  googlesyndication.com googletagservices.com gumgum.com indexww.com lijit.com media.net mgid.com
  moatads.com openx.net outbrain.com popads.net pos.baidu.com propellerads.com pubmatic.com
  revcontent.com rubiconproject.com serving-sys.com sharethrough.com smartadserver.com sonobi.com
  taboola.com tanx.com teads.tv yieldmo.com`);

/** Some sites wait for these, which is why only the strict filter blocks them. */
const tracking = words(`
  ads-twitter.com ads.linkedin.com amplitude.com analytics.tiktok.com bat.bing.com bluekai.com
  chartbeat.com clarity.ms cnzz.com connect.facebook.net crazyegg.com crwdcntrl.net
  ct.pinterest.com demdex.net fullstory.com google-analytics.com googletagmanager.com
  heapanalytics.com hm.baidu.com hotjar.com hs-analytics.net id5-sync.com krxd.net mathtag.com
  mc.yandex.ru mixpanel.com mouseflow.com omtrdc.net quantserve.com rlcdn.com
  scorecardresearch.com segment.io snap.licdn.com tapad.com`);

type Choice = Pick<BrowsingSettings, "filter" | "blockedHosts">;

export function hostsOf({ filter, blockedHosts }: Choice): string[] {
  if (filter === "off") return [];
  return [...advertising, ...(filter === "strict" ? tracking : []), ...blockedHosts];
}

export function isWithin(host: string, domain: string): boolean {
  return `.${host.replace(/\.$/, "")}`.endsWith(`.${domain}`);
}

/** A listed site still works when it is the one being visited. */
export function isBlocked(hosts: string[], host: string, pageHost: string): boolean {
  return hosts.some((listed) => isWithin(host, listed) && !isWithin(pageHost, listed));
}
