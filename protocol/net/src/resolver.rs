//! Names for iroh, by the system's own look-up. iroh's knows nothing of split DNS or a link-local name server.

use std::future::ready;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use futures_util::future::BoxFuture;
use iroh::dns::{BoxIter, DnsError, DnsResolver, Resolver, TxtRecordData};
use n0_error::AnyError;

type Lookup<T> = BoxFuture<'static, Result<BoxIter<T>, DnsError>>;

#[derive(Debug)]
struct System;

pub(crate) fn system() -> DnsResolver {
    DnsResolver::custom(System)
}

impl Resolver for System {
    fn lookup_ipv4(&self, host: String) -> Lookup<Ipv4Addr> {
        look_up(host, |ip| if let IpAddr::V4(ip) = ip { Some(ip) } else { None })
    }

    fn lookup_ipv6(&self, host: String) -> Lookup<Ipv6Addr> {
        look_up(host, |ip| if let IpAddr::V6(ip) = ip { Some(ip) } else { None })
    }

    /// Only iroh's discovery asks for these, and it is off.
    fn lookup_txt(&self, _: String) -> Lookup<TxtRecordData> {
        Box::pin(ready(Ok(Box::new(std::iter::empty()) as BoxIter<_>)))
    }

    fn clear_cache(&self) {}

    fn reset(&self) -> Box<dyn Resolver> {
        Box::new(Self)
    }
}

fn look_up<T: 'static>(host: String, pick: fn(IpAddr) -> Option<T>) -> Lookup<T> {
    Box::pin(async move {
        let found = tokio::net::lookup_host((host, 0)).await.map_err(AnyError::from_std)?;
        Ok(Box::new(found.filter_map(move |address| pick(address.ip()))) as BoxIter<T>)
    })
}
