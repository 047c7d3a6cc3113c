//! Zstandard, which Python lacks before 3.14, with the methods of Python's own compressors.

use std::borrow::Cow;
use std::io::Write;

use pyo3::prelude::*;
use zstd::stream::raw::{DParameter, Decoder, Operation};
use zstd::stream::write::Encoder;

/// Unpacks one frame.
#[pyclass(name = "ZstdDecompressor", module = "boardwright._native")]
pub struct PyZstdDecompressor {
    decoder: Decoder<'static>,
    input: Vec<u8>,
    /// Whether the frame has ended.
    #[pyo3(get)]
    eof: bool,
    /// Whether all that has been given is unpacked.
    #[pyo3(get)]
    needs_input: bool,
}

#[pymethods]
impl PyZstdDecompressor {
    #[new]
    fn new() -> PyResult<Self> {
        let mut decoder = Decoder::new()?;
        // The widest window that `zstd --long` can be asked for.
        decoder.set_parameter(DParameter::WindowLogMax(if usize::BITS < 64 { 30 } else { 31 }))?;
        Ok(Self { decoder, input: Vec::new(), eof: false, needs_input: true })
    }

    /// Takes more of the frame, and unpacks up to `max_length` bytes.
    fn decompress(&mut self, py: Python<'_>, data: &[u8], max_length: usize) -> PyResult<Vec<u8>> {
        self.input.extend_from_slice(data);
        let mut output = vec![0; max_length];
        let done = py.detach(|| self.decoder.run_on_buffers(&self.input, &mut output))?;
        self.input.drain(..done.bytes_read);
        self.eof = done.remaining == 0;
        self.needs_input = self.input.is_empty() && done.bytes_written < max_length;
        output.truncate(done.bytes_written);
        Ok(output)
    }

    /// What followed the frame.
    #[getter]
    fn unused_data(&self) -> Cow<'_, [u8]> {
        Cow::Borrowed(&self.input)
    }
}

/// Packs one frame, with a checksum.
#[pyclass(name = "ZstdCompressor", module = "boardwright._native")]
pub struct PyZstdCompressor(Encoder<'static, Vec<u8>>);

#[pymethods]
impl PyZstdCompressor {
    #[new]
    fn new() -> PyResult<Self> {
        let mut encoder = Encoder::new(Vec::new(), zstd::DEFAULT_COMPRESSION_LEVEL)?;
        encoder.include_checksum(true)?;
        Ok(Self(encoder))
    }

    /// Takes more data, and returns as much of the frame as is ready.
    fn compress(&mut self, data: &[u8]) -> PyResult<Vec<u8>> {
        self.0.write_all(data)?;
        Ok(std::mem::take(self.0.get_mut()))
    }

    /// Returns the rest of the frame.
    fn flush(&mut self) -> PyResult<Vec<u8>> {
        self.0.do_finish()?;
        Ok(std::mem::take(self.0.get_mut()))
    }
}
