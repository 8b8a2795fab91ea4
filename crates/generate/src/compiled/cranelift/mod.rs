//! Compiling rules with Cranelift, and calling the result.

mod arithmetic;
mod bag;
mod divisors;
mod emitter;
mod expressions;
mod knowledge;
mod lists;
mod loops;
mod plays;
mod runtime;
mod sequences;
mod targets;

pub(crate) use bag::BagInHand;
pub(crate) use emitter::{Emit, Emitter};
pub(crate) use targets::Exits;

use std::sync::{Mutex, PoisonError};

use cranelift_codegen::ir::{AbiParam, types::I64};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};
use pilebase_rules::Game;

use super::Unsupported;
use runtime::{Data, Function};

/// Copies of a loop's body take about as long to compile as this many cells take to solve.
const CELLS_PER_COPY: u64 = 1 << 12;
const MAX_COPIES: u64 = 1 << 10;

/// Takes the engine's arguments, the calling thread's functions and room for lists, and the sieve.
type Entry = unsafe extern "C" fn(*mut u8, *mut Function, *mut i64, i64) -> i64;

/// A compiled function from a struct of arguments to a number.
pub(crate) struct Code {
    entry: Entry,
    /// What the code points into.
    data: Data,
    _memory: CodeMemory,
}

impl Code {
    /// `body` must end every block, including the emitter's `give_up`. Constant loops are unrolled
    /// as far as that pays for so many `cells`.
    pub fn new(
        game: &Game,
        cells: u64,
        body: impl Fn(&mut Emitter) -> Emit,
    ) -> Result<Code, Unsupported> {
        let copies = (cells / CELLS_PER_COPY).clamp(1, MAX_COPIES);
        match Code::compile(game, copies, &body) {
            Err(Unsupported::TooLarge) if copies > 1 => Code::compile(game, 1, &body),
            compiled => compiled,
        }
    }

    fn compile(
        game: &Game,
        copies: u64,
        body: &dyn Fn(&mut Emitter) -> Emit,
    ) -> Result<Code, Unsupported> {
        let mut module = host_module().ok_or(Unsupported::Machine)?;
        let mut context = module.make_context();
        context
            .func
            .signature
            .params
            .extend([AbiParam::new(I64); 4]);
        context.func.signature.returns.push(AbiParam::new(I64));
        let declared = module.declare_anonymous_function(&context.func.signature);
        let id = declared.map_err(|_| Unsupported::Machine)?;

        let mut scratch = FunctionBuilderContext::new();
        let builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        let mut emitter = Emitter::new(builder, game, copies);
        body(&mut emitter)?;
        let (mut builder, data) = emitter.finish();
        builder.seal_all_blocks();
        builder.finalize(module.target_config());

        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.map_err(|_| Unsupported::Machine)?;
        module
            .finalize_definitions()
            .map_err(|_| Unsupported::Forbidden)?;
        let address = module.get_finalized_function(id);
        // SAFETY: the function was declared with this signature, in the host's calling convention.
        #[allow(unsafe_code)]
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(address) };
        Ok(Code {
            entry,
            data,
            _memory: CodeMemory(Mutex::new(Some(module))),
        })
    }

    pub fn caller(&self) -> Caller<'_> {
        Caller {
            code: self,
            functions: self.data.functions().to_vec(),
            lists: vec![0; self.data.words_for_lists],
            sieve: self.data.sieve(),
        }
    }
}

/// A module that makes code for this processor, if Cranelift knows it. The code holds addresses
/// in 64-bit words.
fn host_module() -> Option<JITModule> {
    if cranelift_native::builder().is_err() || !cfg!(target_pointer_width = "64") {
        return None;
    }
    let verify = if cfg!(debug_assertions) {
        "true"
    } else {
        "false"
    };
    let flags = [
        ("opt_level", "speed"),
        ("enable_verifier", verify),
        // Long rules spill into a frame that could otherwise step over the stack's guard page,
        // which on Windows is also what makes the stack grow.
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ];
    let builder = JITBuilder::with_flags(&flags, default_libcall_names()).ok()?;
    Some(JITModule::new(builder))
}

/// Owns the machine code. The mutex is never locked: it only makes the module `Sync`.
struct CodeMemory(Mutex<Option<JITModule>>);

impl Drop for CodeMemory {
    fn drop(&mut self) {
        let module = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(module) = module.take() {
            // SAFETY: the only pointer into the module is the `entry` of the `Code` that is being
            // dropped, and every `Caller` borrows that.
            #[allow(unsafe_code)]
            unsafe {
                module.free_memory()
            };
        }
    }
}

/// One thread's way into some code, with the lists that the code builds as it runs.
pub(crate) struct Caller<'a> {
    code: &'a Code,
    functions: Vec<Function>,
    lists: Vec<i64>,
    sieve: i64,
}

impl Caller<'_> {
    /// # Safety
    ///
    /// The code must have been emitted for arguments of this type, and these must meet whatever it
    /// assumes of the addresses among them.
    #[inline]
    #[allow(unsafe_code)]
    pub unsafe fn call<A>(&mut self, arguments: &mut A) -> i64 {
        let arguments = std::ptr::from_mut(arguments).cast();
        let functions = self.functions.as_mut_ptr();
        // SAFETY: the caller vouches for the arguments. `functions` is a whole copy of the list
        // that the code was emitted with, and `lists` and the sieve are as long as it asked.
        unsafe { (self.code.entry)(arguments, functions, self.lists.as_mut_ptr(), self.sieve) }
    }
}
