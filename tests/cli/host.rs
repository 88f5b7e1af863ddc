//! The quick tier catches a driver that breaks one command in one subtle way. tests/mock/ has the faults.

use crate::support::*;

tests![
    faults_in_transfers_are_caught,
    faults_in_order_are_caught,
    faults_in_builds_and_launches_are_caught,
    a_quoted_include_path_works_or_is_a_known_bug,
];

/// Checks of the quick tier, and the faults that each make one of them fail.
pub struct Catch {
    filter: &'static str,
    faults: &'static [&'static str],
}

pub const fn catch(filter: &'static str, faults: &'static [&'static str]) -> Catch {
    Catch { filter, faults }
}

/// Without a fault, the same checks must pass. They are in `case_files`, which load far sooner than the whole suite.
pub fn expect_all_caught(mock: &str, case_files: &[&str], catches: &[Catch]) {
    let mut sandbox = Sandbox::with_mock(mock, "");
    let paths = Vec::from_iter(case_files.iter().map(|file| format!("{}/cases/{file}", env!("CARGO_MANIFEST_DIR"))));
    let mut run = |behaviour: &'static str, filter: &str| {
        sandbox.variables = vec![("MOCK", behaviour)];
        let mut command = vec!["run", "--filter", filter, "--jobs", "1", "--out", "r"];
        command.extend(paths.iter().map(String::as_str));
        sandbox.on_pocl(&command)
    };
    let mut missed = Vec::new();
    for Catch { filter, faults } in catches {
        run("", filter).expect(0, &["0 failed"]);
        for fault in *faults {
            let ran = run(fault, filter);
            if ran.status != 1 || !ran.text.contains(&format!(" {filter}")) {
                missed.push(fault);
            }
        }
    }
    assert!(missed.is_empty(), "missed {missed:?}");
}

fn faults_in_transfers_are_caught() {
    let catches = [
        catch("buffer_commands/host_pointers/", &["host_pointer_copied", "host_pointer_kept", "host_pointer_rounded"]),
        catch("buffer_commands/host_access/", &["no_access_is_empty", "read_only_is_writable"]),
        catch("buffer_commands/sub_buffers/block=sub_buffer_transfers/", &["sub_buffer_origin_rounded"]),
        catch("buffer_commands/transfers/block=read/", &["read_offset_rounded", "read_overruns"]),
        catch("buffer_commands/transfers/block=write/", &["write_loses_tail"]),
        catch("buffer_commands/transfers/block=large/", &["large_write_loses_tail"]),
        catch("buffer_commands/transfers/block=copy/", &["copy_loses_tail"]),
        catch("buffer_commands/transfers/block=fill/", &["widest_pattern_cut", "fill_loses_tail"]),
        catch(
            "buffer_commands/rectangles/",
            &["read_rect_host_origin", "write_rect_slice_pitch", "copy_rect_row_pitch"],
        ),
        catch("buffer_commands/maps/", &["map_offset_rounded", "map_write_discards"]),
        catch("image_commands/pitched_host_pointers/", &["host_slice_pitch"]),
        catch("image_commands/over_buffers/", &["image_leaves_buffer"]),
        catch("image_commands/create_image_2d/", &["legacy_row_pitch"]),
        catch("image_commands/kinds/", &["read_image_row_pitch", "write_image_origin", "copy_image_origin"]),
        catch("image_commands/kinds/", &["fill_image_loses_a_column", "map_image_row_pitch"]),
        catch("image_commands/kinds/", &["to_buffer_offset_rounded", "from_buffer_origin"]),
    ];
    expect_all_caught("transfers.c", &["commands.yaml"], &catches);
}

fn faults_in_order_are_caught() {
    let catches = [
        catch("order_commands/wait_lists/", &["lazy,other_queues_ignored", "lazy,own_queue_ignored"]),
        catch("order_commands/wait_lists/", &["lazy,only_last_event", "lazy,fill_does_not_wait"]),
        catch("order_commands/wait_lists/", &["lazy,image_copy_does_not_wait"]),
        catch("order_commands/many_events/", &["lazy,long_lists_cut"]),
        catch("order_commands/markers/", &["lazy,marker_ignores_list"]),
        catch("order_commands/barriers/", &["lazy,barrier_is_a_marker"]),
        catch(
            "order_commands/callbacks/block=callbacks/",
            &["late_callback_lost", "callback_twice", "callback_at_once"],
        ),
        catch("order_commands/waiting/block=flush/", &["flush_does_nothing"]),
        catch(
            "order_commands/waiting/block=blocking_calls/",
            &["lazy,read_does_not_block", "lazy,write_does_not_block"],
        ),
        catch(
            "order_commands/waiting/block=blocking_calls/",
            &["lazy,wait_for_first_only", "lazy,finish_only_flushes"],
        ),
        catch("launch_commands/kernel_objects/block=released_in_use/", &["lazy,freed_in_use"]),
    ];
    expect_all_caught("order.c", &["commands.yaml"], &catches);
}

fn faults_in_builds_and_launches_are_caught() {
    let catches = [
        catch("build_commands/inline_functions/", &["inline_after_type_refused", "needs_cl_std"]),
        catch("build_commands/headers/", &["one_include_folder", "one_embedded_header"]),
        catch("build_commands/versions/block=opencl_c_1_1/", &["old_version_ignored"]),
        catch("build_commands/rebuilds/", &["cache_cuts_options", "cache_ignores_headers"]),
        catch("build_commands/failed_build/", &["failure_is_success", "empty_log"]),
        catch("lut/host_program/", &["binary_stays_in_its_process"]),
        catch("lut/host_queue/", &["other_threads_ignored"]),
        catch("launch_commands/arguments/", &["wide_vector_cut", "large_struct_cut", "null_keeps_the_buffer"]),
        catch("launch_commands/kernel_objects/block=changed_arguments/", &["value_read_late", "scalar_set_once"]),
        catch("launch_commands/global_offsets/", &["third_offset_ignored", "offset_has_24_bits", "free_size_rounded"]),
        catch("launch_commands/work_items/block=work_items_3d/", &["third_dimension_cut"]),
    ];
    expect_all_caught("programs.c", &["commands.yaml", "host/lut.yaml"], &catches);
}

fn a_quoted_include_path_works_or_is_a_known_bug() {
    let sandbox = Sandbox::new();
    let args = ["run", "--filter", "build_commands/quoted_include_path/", "--no-builtin-waivers", "--out", "r"];
    let ran = sandbox.on_pocl(&args);
    if sandbox.read("r/run.json").contains("3.1+debian") {
        ran.expect(1, &["file not found"]);
    } else {
        ran.expect(0, &["0 failed"]);
    }
}
