//! Wire types are `#[non_exhaustive]`, so that a new revision can add a field. Their optional fields are
//! therefore set by chained calls, which this macro writes.

/// For each `field: Type`, a method `field(self, impl Into<Type>) -> Self` that sets an `Option<Type>`.
macro_rules! setters {
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: impl Into<$type>) -> Self {
            self.$field = Some($field.into());
            self
        }
    )*};
}
