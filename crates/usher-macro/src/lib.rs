//! The `#[command]` attribute. Use it through `leptos_usher`, which documents it.

#![deny(missing_docs)]

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use server_fn_macro::ServerFnCall;
use syn::{Attribute, Error, FnArg, Ident, ItemFn, LitStr, Pat, Result, meta::parser, parse::Parser};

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

fn read_options(options: TokenStream) -> Result<TokenStream> {
    let (mut risk, mut confirm, mut safe) = ("Write", false, false);
    parser(|option| {
        if option.path.is_ident("confirm") {
            confirm = true;
        } else if option.path.is_ident("safe") {
            safe = true;
        } else if option.path.is_ident("risk") {
            let named: LitStr = option.value()?.parse()?;
            let known = ["Read", "Write", "External", "Destructive"]
                .into_iter()
                .find(|risk| risk.to_lowercase() == named.value());
            risk = known.ok_or_else(|| {
                option.error("the risk is one of \"read\", \"write\", \"external\" and \"destructive\"")
            })?;
        } else {
            return Err(option.error("#[command] takes `confirm`, `safe` and `risk = \"…\"`"));
        }
        Ok(())
    })
    .parse2(options.clone())?;
    if safe && (confirm || matches!(risk, "External" | "Destructive")) {
        return Err(Error::new_spanned(options, "a command that needs a yes cannot be `safe`; remove one of the two"));
    }
    let risk = format_ident!("{risk}");
    Ok(quote!(__usher::Options { risk: ::leptos_usher::Risk::#risk, confirm: #confirm, safe: #safe }))
}

/// The name of the struct that `#[server]` writes for the function.
fn server_struct(function: &ItemFn) -> Result<Ident> {
    let mistake = |remedy: String| Error::new_spanned(&function.sig.ident, remedy);
    let mut bare = function.clone();
    let server = bare.attrs.extract_if(.., |attribute| is_named(attribute, "server")).next();
    let server = server.ok_or_else(|| mistake("put #[command] on the line above #[server]".to_owned()))?;
    let arguments = server.meta.require_list().map(|list| list.tokens.clone()).unwrap_or_default();
    let call = ServerFnCall::parse("/api", arguments, bare.into_token_stream());
    Ok(call.map_err(|error| mistake(error.to_string()))?.struct_name())
}

fn register(options: TokenStream, function: &ItemFn) -> Result<TokenStream> {
    let (options, server_struct) = (read_options(options)?, server_struct(function)?);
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

                impl __usher::Arguments for __Arguments {
                    type Function = #server_struct;

                    fn into_function(self) -> #server_struct {
                        #server_struct { #(#names: self.#names),* }
                    }
                }

                __usher::inventory::submit! {
                    __usher::Registered::new::<__Arguments, _, _, _>(stringify!(#name), #options)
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
            (quote!(safe, confirm), marked.clone(), "cannot be `safe`"),
            (quote!(approve), marked, "takes `confirm`"),
        ] {
            assert!(register(options, &function).unwrap_err().to_string().contains(remedy), "{remedy}");
        }
    }
}
