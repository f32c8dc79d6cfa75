//! The `#[command]` attribute. Use it through `leptos_usher`, which documents it.

#![deny(missing_docs)]

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Attribute, Error, FnArg, ItemFn, LitStr, Pat, Result, meta::parser, parse::Parser};

#[allow(missing_docs, reason = "rustdoc would add it to the re-export's")]
#[proc_macro_attribute]
pub fn command(options: proc_macro::TokenStream, item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let function = syn::parse_macro_input!(item as ItemFn);
    let registration = register(options.into(), &function).unwrap_or_else(Error::into_compile_error);
    quote!(#function #registration).into()
}

fn is_named(attribute: &Attribute, name: &str) -> bool {
    attribute.path().segments.last().is_some_and(|segment| segment.ident == name)
}

/// The risk, and whether it needs approval.
fn read_options(options: TokenStream) -> Result<(TokenStream, bool)> {
    let (mut risk, mut confirm) = ("Write", false);
    parser(|option| {
        if option.path.is_ident("confirm") {
            confirm = true;
        } else if option.path.is_ident("risk") {
            let named: LitStr = option.value()?.parse()?;
            let known = ["Read", "Write", "External", "Destructive"]
                .into_iter()
                .find(|risk| risk.to_lowercase() == named.value());
            risk = known.ok_or_else(|| {
                option.error("the risk is one of \"read\", \"write\", \"external\" and \"destructive\"")
            })?;
        } else {
            return Err(option.error("#[command] takes `confirm` and `risk = \"…\"`"));
        }
        Ok(())
    })
    .parse2(options)?;
    Ok((format_ident!("{risk}").into_token_stream(), confirm))
}

fn register(options: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let (risk, confirm) = read_options(options)?;
    if !function.attrs.iter().any(|attribute| is_named(attribute, "server")) {
        return Err(Error::new_spanned(&function.sig.ident, "put #[command] on the line above #[server]"));
    }
    let (mut fields, mut names) = (Vec::new(), Vec::new());
    for argument in &function.sig.inputs {
        let FnArg::Typed(syn::PatType { attrs, pat, ty, .. }) = argument else { continue };
        let Pat::Ident(syn::PatIdent { ident, .. }) = &**pat else {
            return Err(Error::new_spanned(pat, "a command's arguments need plain names"));
        };
        // `#[server(default)]` and the like mean what serde's do.
        let options = attrs.iter().filter(|attribute| is_named(attribute, "server"));
        let options =
            options.map(|attribute| Ok(&attribute.meta.require_list()?.tokens)).collect::<Result<Vec<_>>>()?;
        fields.push(quote!(#(#[serde(#options)])* #ident: #ty));
        names.push(ident);
    }
    let docs = function.attrs.iter().filter(|attribute| is_named(attribute, "doc"));
    let layers = function.attrs.iter().filter(|attribute| is_named(attribute, "middleware"));
    let layers = layers.map(|attribute| Ok(&attribute.meta.require_list()?.tokens)).collect::<Result<Vec<_>>>()?;
    let name = &function.sig.ident;
    Ok(quote! {
        ::leptos_usher::__on_the_server! {
            const _: () = {
                use ::leptos_usher::__command as __usher;

                #(#docs)*
                #[derive(__usher::serde::Deserialize, __usher::schemars::JsonSchema)]
                #[serde(crate = "__usher::serde", deny_unknown_fields)]
                #[schemars(crate = "__usher::schemars")]
                struct __Arguments { #(#fields),* }

                __usher::inventory::submit! {
                    __usher::Registered::new::<__Arguments>(
                        stringify!(#name),
                        ::leptos_usher::Risk::#risk,
                        #confirm,
                        || ::std::vec![#(::std::boxed::Box::new(#layers)),*],
                        |input| __usher::call(input, |__Arguments { #(#names),* }| #name(#(#names),*)),
                    )
                }
            };
        }
    })
}

#[cfg(test)]
mod tests {
    use syn::parse_quote;

    use super::*;

    #[test]
    fn a_mistake_is_told_with_its_remedy() {
        let marked: ItemFn = parse_quote! { #[server] async fn archive(id: u32) {} };
        for (options, function, remedy) in [
            (quote!(), parse_quote! { async fn archive() {} }, "above #[server]"),
            (quote!(risk = "high"), marked.clone(), "\"destructive\""),
            (quote!(approve), marked, "takes `confirm`"),
        ] {
            assert!(register(options, &function).unwrap_err().to_string().contains(remedy), "{remedy}");
        }
    }
}
