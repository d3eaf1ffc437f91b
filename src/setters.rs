//! Builder methods for a job's options.

/// For each `field: Type`, a method of that name which sets the field. One that is an `Option` becomes `Some`.
macro_rules! setters {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $field(mut self, $field: $type) -> Self {
                self.$field = $field.into();
                self
            }
        )*
    };
}

/// For each `field` that is a list of text, a method of that name which sets it from any list of strings.
macro_rules! list_setters {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $field(mut self, $field: impl IntoIterator<Item = impl Into<String>>) -> Self {
                self.$field = $field.into_iter().map(Into::into).collect();
                self
            }
        )*
    };
}

pub(crate) use list_setters;
pub(crate) use setters;
