use super::preprocess::preprocess;
use super::*;
use crate::pixels::Depth::*;

fn expanded(source: &str, options: &str) -> String {
    preprocess(source, options, &["cl_khr_fp64".into()]).tokens.join(" ")
}

#[test]
fn macros_expand_as_in_c() {
    let table = [
        ("#define A B\n#define B A\nA", "A"),
        ("#define F(x) x + 1\n#define G F\nG(2) F", "2 + 1 F"),
        ("#define F (x)\nF", "( x )"),
        ("#define J(a, b) a##b\n#define K(a, b) J(a, b)\nJ(T, 4) K(T, 4)", "T4 float4"),
        ("#define V(f, ...) f(__VA_ARGS__)\nV(g, 1,\n (2, 3))", "g ( 1 , ( 2 , 3 ) )"),
        ("#define L 1 \\\n 2 // L\n/* L\n */ L\n#undef L\nL", "1 2 L"),
    ];
    for (source, wanted) in table {
        assert_eq!(expanded(source, "-D T=float"), wanted, "{source}");
    }
}

#[test]
fn only_the_active_branch_is_read() {
    let table = [
        ("N == 3 && defined(ON) && !defined OFF", "yes"),
        ("N * 2 - 1 > 0x5 || UNKNOWN", "no"),
        ("defined cl_khr_fp64 ? 1 << 2 == 4 : 0", "yes"),
    ];
    for (condition, wanted) in table {
        let source = format!("#if 0\n#if 1\n#else\nnever\n#endif\n#elif {condition}\nyes\n#else\nno\n#endif");
        assert_eq!(expanded(&source, "-DN=3 -D ON"), wanted, "{condition}");
    }
}

#[test]
fn parameters_are_told_through_macros_and_typedefs() {
    let source = "typedef struct { float a; int n; } Both; typedef struct Pair { float a, b[2]; } Pair; typedef T real;
        kernel __attribute__((reqd_work_group_size(1, 1, 1))) void k(__global const real *in, global Both *const both,
            global Pair *pairs, local int *tile, __write_only image2d_t out, sampler_t s, unsigned short n,
            global const float (*const rows)[3]) {}";
    let found = Code::read(source, "-DT=float4", &[]).parameters("k").unwrap();
    let found = Vec::from_iter(found.iter().map(|p| (p.name.as_str(), p.kind, p.element, p.is_writable)));
    let wanted = [
        ("in", ParameterKind::Buffer, Element::Builtin(F32, 4), false),
        ("both", ParameterKind::Buffer, Element::Mixed, true),
        ("pairs", ParameterKind::Buffer, Element::Uniform(F32), true),
        ("tile", ParameterKind::Local, Element::Builtin(I32, 1), true),
        ("out", ParameterKind::Image, Element::Unknown, true),
        ("s", ParameterKind::Sampler, Element::Unknown, true),
        ("n", ParameterKind::Value, Element::Builtin(U16, 1), true),
        ("rows", ParameterKind::Buffer, Element::Builtin(F32, 1), false),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn a_byte_pointer_is_followed_to_its_casts() {
    let source = "void put(global uchar *to, float v) { *(global float *)(to + 4) = v; }
        kernel void k(global uchar *a, global uchar *b, global uchar *c, global uchar *d) {
            global uchar *row = b + 16;
            uchar v = c[0];
            put(row, ((global const short2 *)&a[8])->x);
            *(global int *)(d + c[1]) = v;
        }";
    let code = Code::read(source, "", &[]);
    let wanted = [&[Element::Builtin(I16, 2)][..], &[Element::Builtin(F32, 1)], &[], &[Element::Builtin(I32, 1)]];
    assert_eq!([0, 1, 2, 3].map(|parameter| code.casts("k", parameter)), wanted);
}

#[test]
fn a_kernel_reaches_only_what_it_calls() {
    let source = "float unused(float x) { return x; } int next(global int *n) { return atomic_inc(n); }
        kernel void count(global int *n) { if (*n) atomic_inc(n); }
        kernel void append(global int *n) { n[next(n)] = 1; }";
    let code = Code::read(source, "", &[]);
    assert!(!code.words_of("append").contains("float") && code.words.contains("float"));
    assert!(code.sees_order_of_atomics("append") && !code.sees_order_of_atomics("count"));
}
