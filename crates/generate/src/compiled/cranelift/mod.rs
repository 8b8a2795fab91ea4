//! Compiling rules with Cranelift, and calling the result.

mod emitter;
mod expand;
mod expressions;
mod lists;
mod moves;
mod runtime;
mod scan;

pub(crate) use expand::Expander;
pub(crate) use scan::Scanner;

use cranelift_codegen::ir::{AbiParam, Value, types::I64};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use pilebase_rules::Game;

use super::Unsupported;
use crate::plan::Engine;
use emitter::Emitter;
use runtime::Data;

const NO_BACKEND: Unsupported = "Cranelift cannot make code for this machine";

/// A compiled function from a pointer to its arguments to a number.
struct Code {
    entry: unsafe extern "C" fn(*const i64) -> i64,
    module: Option<JITModule>,
    /// What the code points into.
    _data: Data,
}

impl Code {
    /// `body` is given the pointer. It must end every block, including the emitter's `give_up`.
    fn new(
        game: &Game,
        engine: Engine,
        body: impl FnOnce(&mut Emitter, Value) -> Result<(), Unsupported>,
    ) -> Result<Code, Unsupported> {
        if engine == Engine::Uncompiled {
            return Err("that was asked for");
        }
        let grid = game
            .numbering()
            .grid()
            .ok_or("plays on bags are not compiled")?;
        if cranelift_native::builder().is_err() || !cfg!(target_pointer_width = "64") {
            return Err(NO_BACKEND);
        }
        let verify = if cfg!(debug_assertions) {
            "true"
        } else {
            "false"
        };
        let flags = [("opt_level", "speed"), ("enable_verifier", verify)];
        let mut module = JITModule::new(
            JITBuilder::with_flags(&flags, default_libcall_names()).map_err(|_| NO_BACKEND)?,
        );
        let mut context = module.make_context();
        context.func.signature.params.push(AbiParam::new(I64));
        context.func.signature.returns.push(AbiParam::new(I64));
        let id = module
            .declare_anonymous_function(&context.func.signature)
            .map_err(|_| NO_BACKEND)?;

        let mut scratch = FunctionBuilderContext::new();
        let (mut emitter, arguments) = Emitter::new(
            FunctionBuilder::new(&mut context.func, &mut scratch),
            game,
            grid,
        );
        body(&mut emitter, arguments)?;
        let (mut builder, data) = emitter.finish();
        builder.seal_all_blocks();
        builder.finalize(module.target_config());

        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.map_err(|_| NO_BACKEND)?;
        module
            .finalize_definitions()
            .map_err(|_| "the system does not allow generated code to run")?;
        // SAFETY: the function was declared with this signature, in the host's calling convention.
        #[allow(unsafe_code)]
        let entry = unsafe {
            std::mem::transmute::<*const u8, unsafe extern "C" fn(*const i64) -> i64>(
                module.get_finalized_function(id),
            )
        };
        Ok(Code {
            entry,
            module: Some(module),
            _data: data,
        })
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the module, and goes with it.
            #[allow(unsafe_code)]
            unsafe {
                module.free_memory()
            };
        }
    }
}
